"""How strongly `best_move` plays at each level. Levels count nodes, so they are the same on every machine."""

from typing import NamedTuple

from fishcore._util.checks import whole_number
from fishcore._util.errors import ArgumentError, quoted


class Level(NamedTuple):
    nodes_for_two: int
    nodes_for_more: int
    error: int  # the size of the errors with which moves are judged, at 256 to a fish

    def nodes(self, players: int) -> int:
        return self.nodes_for_two if players == 2 else self.nodes_for_more


# Ratings are measured against these, so a stronger engine must get fewer nodes or larger errors here.
LEVELS: dict[int | str, Level] = {
    "beginner": Level(1, 1, 3750),
    "easy": Level(1, 1, 2680),
    1: Level(1, 1, 2050),
    2: Level(1, 1, 1030),
    3: Level(1, 1, 570),
    4: Level(420, 300, 260),
    5: Level(1_400, 500, 135),
    6: Level(3_800, 2_200, 55),
    7: Level(10_000, 10_000, 0),
    8: Level(45_000, 60_000, 0),
}


def checked_level(level: int | str) -> int | str:
    """A key of LEVELS."""
    if not isinstance(level, str):
        return whole_number("level", level, 1, 8)
    if level not in LEVELS:
        raise ArgumentError(f"level must be 'beginner', 'easy' or a number from 1 to 8, not {quoted(level)}")
    return level
