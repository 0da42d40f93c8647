"""Fits the guess at a long proof's remaining nodes, and writes it into src/cpp/long_proof/work_left.cpp.

It proves the rows of POSITIONS, a JSON Lines file with `position` and `size`, for the outcome and the margin in turn.
What each proof showed is added to RECORDS, so a second call goes on. After a change to the search, start a new file.
"""

import argparse
import json
import re
import time
from pathlib import Path

import numpy as np

import fishcore
from fishcore import _core

SOURCE = Path(__file__).parents[2] / "src/cpp/long_proof/work_left.cpp"
SHARES = 0.1, 0.5, 0.9
FOLDS = 5
FIRST_NODES = 1e5  # nobody reads the reports before that


def record_of(text: str, goal: str, most_nodes: float) -> dict:
    """For each job, the inputs of the guess before it, and its nodes."""
    state = fishcore.Position.parse(text)._state
    manager, solver = _core.ProofManager(state, goal == "outcome", None), _core.LeafSolver(state, 256 << 20)
    jobs, searched = [], 0
    while not manager.is_finished() and searched < most_nodes:
        inputs = manager.work_inputs(searched)
        ((job, _, leaf, question, budget),) = manager.assign([0], None)
        manager.finish(job, result := solver.solve(leaf, question, budget, 1, bool))
        jobs.append([*inputs, result[-1]])
        searched += result[-1]
    return {"position": text, "goal": goal, "finished": manager.is_finished(), "jobs": jobs}


def reports_of(records: list[dict]) -> np.ndarray:
    """One for the middle of each job. Each doubling of the nodes weighs the same, as it does in the log of a run.

    A weight must not depend on how long the proof turns out, which the user does not know. Of an unfinished proof,
    `left` is only a lower bound.
    """
    places = {text: place for place, text in enumerate(dict.fromkeys(record["position"] for record in records))}
    names = "place,finished,weight,left,inputs"
    rows = []
    for record in records:
        total, searched = sum(job[-1] for job in record["jobs"]), 0
        for *inputs, nodes in record["jobs"]:
            if nodes and searched + nodes > FIRST_NODES:
                weight = np.log((searched + nodes) / max(searched, FIRST_NODES))
                left = np.log(total - searched - nodes / 2)
                rows.append((places[record["position"]], record["finished"], weight, left, inputs))
            searched += nodes
    return np.array(rows, list(zip(names.split(","), ["i", "?", "d", "d", "5d"], strict=True)))


def quantile_fit(columns: np.ndarray, target: np.ndarray, reports: np.ndarray, share: float) -> np.ndarray:
    """Quantile regression by reweighted least squares. It is no error to guess above a lower bound (Powell's way)."""
    weights = reports["weight"]
    for _ in range(100):
        weighted = columns.T * weights
        fit = np.linalg.solve(weighted @ columns + 1e-6 * np.eye(len(weighted)), weighted @ target)
        errors = target - columns @ fit
        sides = np.where(errors > 0, share, (1 - share) * reports["finished"])
        weights = reports["weight"] * sides / np.maximum(abs(errors), 0.05)
    return fit


def middle_fit(reports: np.ndarray) -> np.ndarray:
    planned, whole, searched, predicted, finding_fish = reports["inputs"].T
    columns = np.array(
        [whole - planned, searched - planned, predicted - planned, finding_fish, np.ones(len(reports))]
    ).T
    *weights, _ = quantile_fit(columns, reports["left"] - planned, reports, 0.5)
    return np.array([1 - sum(weights[:3]), *weights])


def folds_of(reports: np.ndarray) -> list[np.ndarray]:
    """The reports of one position stay together."""
    ranks = np.unique(reports["place"], return_inverse=True)[1]
    return [ranks % FOLDS == fold for fold in range(FOLDS)]


def range_fit(reports: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The offsets come from errors on positions that the weights have not seen, or the range would be too narrow."""
    errors = reports["left"].copy()
    for fold in folds_of(reports):
        errors[fold] -= reports["inputs"][fold] @ middle_fit(reports[~fold])
    ones = np.ones((len(reports), 1))
    return middle_fit(reports), np.array([quantile_fit(ones, errors, reports, share)[0] for share in SHARES])


def held_out(reports: np.ndarray) -> str:
    guesses = np.zeros((len(reports), 3))
    for fold in folds_of(reports):
        weights, offsets = range_fit(reports[~fold])
        guesses[fold] = (reports["inputs"][fold] @ weights)[:, None] + offsets
    below, above = reports["left"] < guesses[:, 0], reports["left"] > guesses[:, 2]
    too_high, too_low, unknown = (
        np.average(some, weights=reports["weight"])
        for some in (below & reports["finished"], above, ~above & ~reports["finished"])
    )
    held = np.average(~below & ~above, weights=reports["weight"] * reports["finished"])
    return (
        f"on held-out positions it held in {held:.0%} of the reports of finished proofs. Of all reports, it was too "
        f"high for {too_high:.0%} and too low for {too_low:.0%}, and for {unknown:.0%} the proof stopped too early"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("positions", type=Path, metavar="POSITIONS")
    parser.add_argument("records", type=Path, metavar="RECORDS")
    parser.add_argument("--sizes", type=int, nargs="+", default=[36, 38, 40], help="in free floes")
    parser.add_argument("--minutes", type=float, default=10, help="of processor time, after which no proof is begun")
    parser.add_argument("--most-nodes", type=float, default=2e8, help="after which a proof is stopped")
    args = parser.parse_args()
    args.records.touch()
    records = [json.loads(line) for line in args.records.read_text().splitlines()]
    rows = [json.loads(line) for line in args.positions.read_text().splitlines()]
    by_size = [[row["position"] for row in rows if row["size"] == size] for size in args.sizes]
    for place, texts in enumerate(zip(*by_size, strict=False)):
        for text in set(texts) - {record["position"] for record in records}:
            if time.process_time() < 60 * args.minutes:
                records.append(record_of(text, ["outcome", "margin"][place % 2], args.most_nodes))
                with args.records.open("a") as file:
                    print(json.dumps(records[-1]), file=file)
    reports = reports_of(records)
    weights, offsets = range_fit(reports)
    source = SOURCE.read_text()
    for name, numbers in ("kWeights", weights), ("kOffsets", offsets):
        source = re.sub(rf"{name}{{.*}}", f"{name}{{{', '.join(f'{number:.3f}' for number in numbers)}}}", source)
    SOURCE.write_text(source)
    print(f"{len(records)} proofs, {sum(record['finished'] for record in records)} of them finished.")
    print(f"The range spans a factor of {np.exp(offsets[2] - offsets[0]):.0f}; {held_out(reports)}.")


if __name__ == "__main__":
    main()
