"""The fixed scale of ratings, on which the built-in players stand. bench/scripts/ratings.py measures it."""

from collections.abc import Mapping

from fishcore._game.deal import Setup
from fishcore.arena._schedule import Schedule

# By the player's name or the engine's level.
RATINGS: dict[object, int] = {
    "random": 0,
    "greedy": 470,
    "beginner": 680,
    "easy": 870,
    1: 1030,
    2: 1450,
    3: 1770,
    4: 2110,
    5: 2410,
    6: 2690,
    7: 2920,
    8: 3230,
}


def anchors(ratings: Mapping[str, int | None], schedule: Schedule) -> dict[str, int]:
    """Of these players, those whose ratings are held fixed. The scale is that of two players on the box's board."""
    if schedule.starts or schedule.setup._replace(even=False, first_row=8) not in (Setup(), Setup(penguins=4)):
        return {}
    known = {name: rating for name, rating in ratings.items() if rating is not None}
    if len(known) == len(ratings):  # then they are what is being measured
        weakest = min(known, key=known.__getitem__)
        return {weakest: known[weakest]} if schedule.tournament else {}
    return known
