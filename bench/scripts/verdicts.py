"""How often a review marks moves that it cannot prove, by what they really lose.

Slides: from positions of strong games, a few lines of two plausible moves each are reviewed, and then proven.
Placements: every third one is reviewed, and held against an analysis that is twenty times as long.
It fails unless nine in ten losses of 2 fish or 15 points of chance are marked, and at most one best move in 30.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from fishcore import Position, Record, Solver, analyze, best_move, deal, review

POSITIONS = Path(__file__).parents[2] / "tests/data/close.jsonl"
NODES = 300_000  # what each unproven position of a whole game gets in the usual ten seconds, or 12 million nodes
MOST_PROOF_NODES = 10_000_000
PLAUSIBLE = (0, 0, 0, 1, 1, 2, 3, 5, 8)  # ranks at a glance
FISH = {"no fish": range(1), "1 fish": range(1, 2), "2 or 3 fish": range(2, 4), "4 fish or more": range(4, 200)}


def proven_lines(floes: list[int], lines: int) -> Iterator[tuple[Record, list[int]]]:
    """With the fish that each move loses. A line that is too dear to prove is left out."""
    for row in map(json.loads, POSITIONS.read_text().splitlines()):
        if row["size"] not in floes or row["fish"] is None:
            continue
        start, solver, random = Position.parse(row["position"]), Solver(threads=1), Random(row["position"])
        for rank in [*random.sample(sorted({*PLAUSIBLE[3:]}), lines - 1), 0]:
            record = Record(start)
            for choice in (rank, random.choice(PLAUSIBLE)):
                ranked = analyze(record.position, depth=3)
                record.play(ranked[min(choice, len(ranked) - 1)].line[0])
            last, middle = (
                solver.solve(at, player=start.turn, nodes=MOST_PROOF_NODES) for at in record.positions[:0:-1]
            )
            if last.exact and middle.exact:
                yield record, [row["fish"] - middle.margin.fish, abs(last.margin.fish - middle.margin.fish)]


def placements(count: int) -> Iterator[tuple[Record, float]]:
    """With the chance that each loses."""
    for seed in range(count):
        position = deal(seed=seed)
        for _ in range(seed % 8):
            position = position.play(best_move(position, level=6, seed=seed))
        ranked = analyze(position, nodes=20 * NODES)
        yield from ((Record(position, each.line[:1]), ranked[0].chance - each.chance) for each in ranked[::3])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--floes", type=int, nargs="*", default=[38], help="free floes of the starts")
    parser.add_argument("--lines", type=int, default=4, help="from each start, 1 to 6")
    parser.add_argument("--deals", type=int, default=8, help="for the placements")
    parser.add_argument("--nodes", type=int, default=NODES, help="of a review, for each position")
    args = parser.parse_args()
    seen: Counter[str] = Counter()
    marked: Counter[str] = Counter()
    for record, losses in proven_lines(args.floes, args.lines):
        for move, fish in zip(review(record, nodes=3 * args.nodes).moves, losses, strict=True):
            kind = next(kind for kind in FISH if fish in FISH[kind])
            seen[kind] += not move.exact
            marked[kind] += bool(move.mark) and not move.exact
    for record, chance in placements(args.deals):
        kind = "15 points or more" if chance >= 0.15 else "5 to 15 points" if chance >= 0.05 else "under 5 points"
        seen[kind] += 1
        marked[kind] += bool(review(record, nodes=2 * args.nodes).moves[0].mark)
    for kind in sorted(seen):
        print(f"of {seen[kind]} unproven moves that lose {kind}, {marked[kind]} are marked")
    groups = (["2 or 3 fish", "4 fish or more"], ["15 points or more"])
    found = all(sum(marked[kind] - 0.9 * seen[kind] for kind in kinds) >= 0 for kinds in groups)
    sys.exit(not found or 30 * marked["no fish"] > seen["no fish"])


if __name__ == "__main__":
    main()
