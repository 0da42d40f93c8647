"""How strongly `best_move` plays at each level. Levels count nodes, so they are the same on every machine."""

from typing import NamedTuple


class Level(NamedTuple):
    nodes: int
    blur: int  # the size of the errors with which moves are judged, at 256 to a fish


LEVELS = {
    1: Level(1, 1500),
    2: Level(60, 700),
    3: Level(200, 400),
    4: Level(800, 200),
    5: Level(3_000, 100),
    6: Level(12_000, 40),
    7: Level(60_000, 0),
    8: Level(400_000, 0),
}
