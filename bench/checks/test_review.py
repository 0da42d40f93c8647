"""How a review's estimates compare with proven losses. Run with -s to see the table."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from fishcore import Position, Record, Solver, review

FRONTIER = Path(__file__).parents[2] / "tests" / "data" / "frontier.jsonl"
KINDS = {"no fish": range(1), "2 or 3": range(2, 4), "4 to 7": range(4, 8), "8 or more": range(8, 200)}


@cache
def proven_losses():
    """In each position with 30 or 34 free floes, of the best move and of up to twelve others."""
    losses = []
    for row in map(json.loads, FRONTIER.read_text().splitlines()):
        if row["size"] in (30, 34):
            position, solver = Position.parse(row["position"]), Solver(threads=1)
            best, moves = solver.solve(position, time=None), position.legal_moves()
            for move in dict.fromkeys([best.move, *Random(0).sample(moves, min(12, len(moves)))]):
                after = solver.solve(position.play(move), player=position.turn, time=None)
                losses.append((Record(position, [move]), best.margin.fish - after.margin.fish))
    return losses


@pytest.mark.parametrize("nodes", [300, 3000, 10_000])
def test_estimates_spare_best_moves_and_find_blunders(nodes):
    reviewed = [(review(record, nodes=nodes, memory=8).moves[0], fish) for record, fish in proven_losses()]
    marked = {}
    for kind, span in KINDS.items():
        marks = [bool(move.mark) for move, fish in reviewed if fish in span and not move.exact]
        marked[kind] = sum(marks) / len(marks)
        print(f"\n{nodes} nodes: of {len(marks)} unproven moves that lose {kind}, {sum(marks)} are marked", end="")
    assert marked["no fish"] < 0.1
    assert marked["8 or more"] > 0.7
