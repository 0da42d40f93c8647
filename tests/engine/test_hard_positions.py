"""Positions at the edge of what the core's buffers, table keys and bounds allow."""

from itertools import permutations

import pytest
from samples import board

import fishcore
from fishcore import Position


def test_the_position_with_the_most_moves():
    position = Position.parse("B11111111/11111111/11111A111/11A111111/11111A111/11A111111/11111111/11111111")
    assert len(set(position.legal_moves())) == fishcore.perft(position, 1) == 83
    assert fishcore.solve(position, nodes=2000).move in position.legal_moves()
    assert len(fishcore.analyze(position, depth=1)) == 83


def sacrifice(fish):
    """B leads, but can give up its own floes to block A, and then C's score decides the margin."""
    return Position.parse(board("A14B144", "", "", "", "C144", "A1", fields=f"turn=B fish=15,10,{fish} floes=3,3,3"))


@pytest.mark.parametrize(("before", "after"), list(permutations([5, 7, 8, 9], 2)))
def test_a_kept_table_tells_a_trailing_rivals_scores_apart(before, after):
    solver = fishcore.Solver(threads=1)
    solver.solve(sacrifice(before), player=0)
    assert solver.solve(sacrifice(after), player=0).margin == fishcore.solve(sacrifice(after), player=0).margin


def test_the_sacrifice_wins_for_the_rivals():
    assert fishcore.solve(sacrifice(9), player=0).margin == (-1, -1)


def test_a_win_that_any_move_keeps_is_still_played_well():
    position = Position.parse(board("1A1444444", *[""] * 6, "B11", fields="fish=5,0 floes=2,0"))
    found = fishcore.solve(position, depth=4)
    assert (str(found.move), found.outcome) == ("b1-c1", "win")
    assert str(fishcore.best_move(position, depth=4)) == "b1-c1"


def test_a_clear_outcome_ends_the_search_however_much_ice_is_left():
    position = Position.parse(board("A1111111B1", *["11111111"] * 5, "B1111111A1", fields="fish=60,0 floes=8,0"))
    found = fishcore.solve(position, goal="outcome", nodes=10**7)
    assert found.outcome == "win"
    assert found.nodes < 1000
