"""How strongly `best_move` plays at each level. Levels count nodes, so they are the same on every machine."""

from typing import NamedTuple

from fishcore._util.checks import whole_number
from fishcore._util.errors import ArgumentError, quoted


class Strength(NamedTuple):
    nodes: int
    error: int  # the size of the errors with which moves are judged, at 256 to a fish


# For two players, and for more. Ratings are measured against these, so a stronger engine must get fewer nodes or larger
# errors here: each level is to be an even match for the same level of the release before.
LEVELS: dict[int | str, tuple[Strength, Strength]] = {
    "beginner": (Strength(1, 4400), Strength(1, 4200)),
    "easy": (Strength(1, 3250), Strength(1, 3100)),
    1: (Strength(1, 2350), Strength(1, 2450)),
    2: (Strength(1, 1350), Strength(1, 1290)),
    3: (Strength(1, 820), Strength(1, 900)),
    4: (Strength(1, 450), Strength(300, 660)),
    5: (Strength(400, 350), Strength(400, 510)),
    6: (Strength(600, 170), Strength(800, 380)),
    7: (Strength(480, 0), Strength(2_200, 0)),
    8: (Strength(1_600, 0), Strength(14_000, 0)),
}


def checked_level(level: int | str) -> int | str:
    """A key of LEVELS."""
    if not isinstance(level, str):
        return whole_number("level", level, 1, 8)
    if level not in LEVELS:
        raise ArgumentError(f"level must be 'beginner', 'easy' or a number from 1 to 8, not {quoted(level)}")
    return level
