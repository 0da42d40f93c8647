"""Fits the guess at a long proof's remaining nodes, and writes it into src/cpp/long_proof/work_left.cpp.

It proves the rows of POSITIONS, a JSON Lines file with `position` and `size`, for the outcome and the margin in turn.
What each proof showed is added to RECORDS, so a second call goes on. After a change to the search, start a new file.
"""

import argparse
import json
import math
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


def middle_fit(reports: np.ndarray) -> np.ndarray:
    """Tobit regression: an unfinished proof counts with what it should take, given that it has taken this long."""
    planned, whole, searched, predicted, finding_fish = reports["inputs"].T
    columns = np.array([whole - planned, searched - planned, predicted - planned, finding_fish, np.ones(len(reports))])
    weighted, known = columns * reports["weight"], reports["left"] - planned
    target, doubt = known, 0
    for _ in range(100):
        fit = np.linalg.solve(weighted @ columns.T + 1e-6 * np.eye(len(columns)), weighted @ target)
        guess = fit @ columns
        spread = np.sqrt(np.average((target - guess) ** 2 + doubt, weights=reports["weight"]))
        beyond = np.minimum((known - guess) / spread, 8)
        hazard = np.exp(-(beyond**2) / 2) * np.sqrt(2 / np.pi) / np.vectorize(math.erfc)(beyond / np.sqrt(2))
        target = np.where(reports["finished"], known, guess + spread * hazard)
        doubt = ~reports["finished"] * spread**2 * (1 + beyond * hazard - hazard**2)
    return np.array([1 - sum(fit[:3]), *fit[:4]])


def distribution_of(errors: np.ndarray, reports: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The errors in order, and the share up to each, by Kaplan and Meier's way with those that are lower bounds."""
    order = np.argsort(errors)
    weights, finished = reports["weight"][order], reports["finished"][order]
    return errors[order], 1 - np.cumprod(1 - finished * weights / np.cumsum(weights[::-1])[::-1])


def folds_of(reports: np.ndarray) -> list[np.ndarray]:
    """The reports of one position stay together."""
    ranks = np.unique(reports["place"], return_inverse=True)[1]
    return [ranks % FOLDS == fold for fold in range(FOLDS)]


def range_fit(reports: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The offsets come from errors on positions that the weights have not seen, or the range would be too narrow."""
    errors = reports["left"].copy()
    for fold in folds_of(reports):
        errors[fold] -= reports["inputs"][fold] @ middle_fit(reports[~fold])
    ordered, shares = distribution_of(errors, reports)
    return middle_fit(reports), np.interp(SHARES, shares, ordered)


def held_out(reports: np.ndarray) -> str:
    places = np.zeros(len(reports))  # 0 and 1 are the ends of the range
    for fold in folds_of(reports):
        weights, (low, _, high) = range_fit(reports[~fold])
        places[fold] = (reports["left"][fold] - reports["inputs"][fold] @ weights - low) / (high - low)
    below, within = np.interp([0, 1], *distribution_of(places, reports))
    return f"on held-out positions it was too high in {below:.0%} of the reports, and too low in {1 - within:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("positions", type=Path, metavar="POSITIONS")
    parser.add_argument("records", type=Path, metavar="RECORDS")
    parser.add_argument("--sizes", type=int, nargs="+", default=[36, 38, 40, 42, 44, 46], help="in free floes")
    parser.add_argument("--minutes", type=float, default=60, help="of processor time, after which no proof is begun")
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
