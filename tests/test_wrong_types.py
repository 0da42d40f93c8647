"""An argument of the wrong type is bad input like any other, and is named."""

import pytest
from samples import WAITING

from fishcore import ArgumentError, Position, Record, arena, puzzle, why

SLIPS = {
    "moves": lambda: Record(WAITING, None),
    "comments": lambda: Record(WAITING, comments=["good"]),
    "tags": lambda: Record(WAITING, tags="Club night"),
    "text": lambda: Record.parse(b"[Fishcore"),
    "winners": lambda: Record(WAITING).stop("B resigned", winners=0),
    "a winner": lambda: Record(WAITING).stop("B resigned", winners=[True, False]),
    "position": lambda: arena.greedy_player(3),
    "a move": lambda: why(Position.parse(WAITING), 3),
    "seed": lambda: puzzle(seed="1"),
    "command": lambda: arena.Program(["bot", "--depth", 3]),
    "path": lambda: arena.play_match(["random", "random"], results=True),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_wrong_type_is_named(name):
    with pytest.raises(ArgumentError, match=f"{name} must be") as caught:
        SLIPS[name]()
    assert isinstance(caught.value, TypeError)
