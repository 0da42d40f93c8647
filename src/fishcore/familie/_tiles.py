"""The tiles, their text, and lists of them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from fishcore._util.errors import ArgumentError, NotationError, WrongTypeError, quoted, reworded
from fishcore.familie import _native

COLOURS = ("red", "yellow", "green", "blue")  # of players 0 to 3

_MOST_ENTRIES = 256


@dataclass(frozen=True, repr=False)
class Tile:
    """`kind` is "mama", "papa", "babies" or "predator". The text is `red mama`, `red papa`, `red 3` or `predator`."""

    kind: str
    colour: str | None = None
    babies: int = 0

    def __post_init__(self) -> None:
        is_fish = self.kind in ("mama", "papa", "babies") and self.colour in COLOURS
        counts = range(1, _native.MOST_BABIES + 1) if self.kind == "babies" else (0,)
        is_predator = self.kind == "predator" and self.colour is None
        if not (is_fish or is_predator) or type(self.babies) is not int or self.babies not in counts:
            raise ArgumentError(f"there is no tile {quoted((self.kind, self.colour, self.babies))}")

    @staticmethod
    def parse(text: str) -> "Tile":
        if not isinstance(text, str):
            raise WrongTypeError(f"a tile is a Tile or its text, not {quoted(text)}")
        tile = _BY_TEXT.get(" ".join(text.lower().split()))
        if tile is None:
            raise NotationError(
                f"{quoted(text)} is not a tile: write 'predator', or a colour ({', '.join(COLOURS)}) and then "
                f"'mama', 'papa' or 1 to {_native.MOST_BABIES} for babies"
            )
        return tile

    def __str__(self) -> str:
        return f"{self.colour} {self.babies or self.kind}" if self.colour else self.kind

    def __repr__(self) -> str:
        return f"Tile.parse({str(self)!r})"


TileList = str | Iterable[Tile | str | int]

PREDATOR = Tile("predator")
MAMAS = tuple(Tile("mama", colour) for colour in COLOURS)
BY_CODE = {
    _native.fish(player, babies): Tile("babies" if babies else "papa", colour, babies)
    for player, colour in enumerate(COLOURS)
    for babies in range(_native.MOST_BABIES + 1)
} | {_native.PREDATOR: PREDATOR}
CODES = {tile: code for code, tile in BY_CODE.items()}
_BY_TEXT = {str(tile): tile for tile in (*CODES, *MAMAS)}


def tiles_in(heap: list[int]) -> tuple[Tile, ...]:
    """The core keeps a heap as a count for each code."""
    return tuple(BY_CODE[code] for code, count in enumerate(heap) if count for _ in range(count))


def read_tiles(tiles: TileList) -> tuple[Tile, ...]:
    """A fish without a colour stands for one in each colour, and `*8` after an entry for eight of it."""
    if isinstance(tiles, str):
        tiles = tiles.split(",", _MOST_ENTRIES)
    if not isinstance(tiles, Iterable) or isinstance(tiles, bytes | Mapping):
        raise WrongTypeError(f"tiles must be a list of tiles, not {quoted(tiles)}")
    entries = list(islice(tiles, _MOST_ENTRIES + 1))
    if len(entries) > _MOST_ENTRIES:
        raise ArgumentError(f"the tile list is too long: the table holds at most {_native.MOST_SPOTS} tiles")
    found: list[Tile] = []
    for number, entry in enumerate(entries, 1):
        with reworded(f"entry {number} of the tile list"):
            found += _read_entry(entry)
    return tuple(found)


def _read_entry(entry: Tile | str | int) -> list[Tile]:
    if isinstance(entry, Tile):
        return [entry]
    if type(entry) is int:
        entry = quoted(entry)
    if not isinstance(entry, str):
        raise WrongTypeError(f"a tile is a Tile, its text or a number of babies, not {quoted(entry)}")
    text, copies = entry, 1
    if repeated := re.fullmatch(r"([^*]*)\*\s*([0-9]{1,2})\s*", entry):
        text, copies = repeated[1], int(repeated[2])
    if f"{COLOURS[0]} {text.strip().lower()}" in _BY_TEXT:
        return [Tile.parse(f"{colour} {text}") for colour in COLOURS] * copies
    return [Tile.parse(text)] * copies


# The published description has no tile list. This one fits its numbers: 36 tiles, and families of up to 17.
TILES = read_tiles("mama, papa, 1, 2, 3, 4, 5, predator*8")
