import json

import pytest
from samples import board

from fishcore import Margin, Move, Position, Solution

TWO, THREE = board("A11B1"), board("A11B11C1")


def solution(text, margin, lower=None, upper=None, player=0):
    position = Position.parse(text)
    line = () if position.is_over else (Move.parse("a1-b1"),)
    margins = (Margin(*pair) for pair in (margin, lower or margin, upper or margin))
    return Solution(position, player, line, lower is None, *margins, depth=3, nodes=40, seconds=0.5)


OPEN = (-9, 0), (9, 0)


@pytest.mark.parametrize(
    ("found", "outcome", "sentence"),
    [
        (solution(TWO, (3, -1)), "win", "A wins by 3 fish: play a1-b1"),
        (solution(TWO, (-3, 1), player=1), "loss", "A wins by 3 fish: play a1-b1"),
        (solution(TWO, (-2, 0)), "loss", "B wins by 2 fish: A plays a1-b1"),
        (solution(TWO, (0, 1)), "win", "A wins by 1 floe, level on fish: play a1-b1"),
        (solution(TWO, (0, 0)), "draw", "It is a draw: A plays a1-b1"),
        (solution(TWO, (4, 0), (0, 1), (9, 0)), "win", "A wins (proven), by an estimated 4 fish: play a1-b1"),
        (solution(TWO, (4, 0), (0, 0), (9, 0)), None, "A leads by about 4 fish (an estimate, not proven): play a1-b1"),
        (solution(TWO, (0, 2), *OPEN), None, "The game looks level (an estimate, not proven): A plays a1-b1"),
        (solution(THREE, (2, 0)), "win", "A can force a win by 2 fish: play a1-b1"),
        (
            solution(THREE, (-2, 0), player=2),
            "loss",
            "C cannot force a win if the others combine, and then ends behind by 2 fish: A plays a1-b1",
        ),
        (
            solution(THREE, (-2, 0), *OPEN),
            None,
            "A ends about 2 fish behind if the others combine (an estimate, not proven): play a1-b1",
        ),
        (solution(board(fields="fish=5,8,7"), (-3, 0)), "loss", "The game is over: B wins by 1 fish"),
        (solution(board(fields="fish=5,5"), (0, 0)), "draw", "The game is over: A and B draw"),
    ],
    ids=lambda item: item if isinstance(item, str) else "",
)
def test_a_solution_says_what_is_known(found, outcome, sentence):
    assert (found.outcome, str(found)) == (outcome, sentence)


def test_to_dict_is_flat():
    found = solution(TWO, (1, 2), (-3, 4), (5, 6))
    assert json.loads(json.dumps(found.to_dict())) == {
        "position": str(Position.parse(TWO)),
        "player": 0,
        "move": "a1-b1",
        "line": "a1-b1",
        "exact": False,
        "outcome": None,
        "margin_fish": 1,
        "margin_floes": 2,
        "lower_fish": -3,
        "lower_floes": 4,
        "upper_fish": 5,
        "upper_floes": 6,
        "expected_fish": 1.0,
        "chance": found.chance,
        "depth": 3,
        "nodes": 40,
        "seconds": 0.5,
    }
