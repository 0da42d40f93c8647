"""How strongly `best_move` plays at each level. Levels count nodes, so they are the same on every machine."""

from typing import NamedTuple

from fishcore._util.checks import whole_number
from fishcore._util.errors import ArgumentError, quoted


class Level(NamedTuple):
    nodes: int
    error: int  # the size of the errors with which moves are judged, at 256 to a fish


LEVELS: dict[int | str, Level] = {
    "beginner": Level(1, 3100),
    "easy": Level(1, 2100),
    1: Level(1, 1500),
    2: Level(60, 700),
    3: Level(200, 400),
    4: Level(800, 200),
    5: Level(3_000, 100),
    6: Level(12_000, 40),
    7: Level(60_000, 0),
    8: Level(400_000, 0),
}


def checked_level(level: int | str) -> int | str:
    """A key of LEVELS."""
    if not isinstance(level, str):
        return whole_number("level", level, 1, 8)
    if level not in LEVELS:
        raise ArgumentError(f"level must be 'beginner', 'easy' or a number from 1 to 8, not {quoted(level)}")
    return level
