"""What the players agree on before a game."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple

from fishcore._util.checks import true_or_false, whole_number
from fishcore._util.errors import ArgumentError, reworded
from fishcore.familie import _native
from fishcore.familie._tiles import CODES, COLOURS, MAMAS, TILES, Tile, TileList, read_tiles

USUAL_BABIES = 12


class Settings(NamedTuple):
    babies: tuple[int, ...]
    remove_predators: bool
    tiles: tuple[Tile, ...]  # those that start on the table, sorted

    def table(self, first_player: int = 0) -> _native.Table:
        with reworded(kind=ArgumentError):
            return _native.Table(self.babies, [CODES[tile] for tile in self.tiles], self.remove_predators, first_player)


def checked_settings(
    players: int, babies: int | Iterable[int], remove_predators: bool, tiles: TileList | None
) -> Settings:
    """Whether the game can be won is a rule, and is left to `Settings.table`."""
    players = whole_number("players", players, 2, len(COLOURS))
    most = _native.MOST_SPOTS * _native.MOST_BABIES
    needs = tuple(whole_number("babies", need, 0, most) for need in by_seat("babies", babies, players))
    remove_predators = true_or_false("remove_predators", remove_predators)
    box = TILES if tiles is None else read_tiles(tiles)
    for mama in MAMAS:
        if box.count(mama) > 1:
            raise ArgumentError(f"a family has one mama, but the tiles have {box.count(mama)} in {mama.colour}")
    in_play = [tile for tile in box if tile.kind != "mama" and tile.colour not in COLOURS[players:]]
    return Settings(needs, remove_predators, tuple(sorted(in_play, key=CODES.__getitem__)))


def by_seat(name: str, value: Any, players: int) -> list[Any]:
    """One value stands for every seat."""
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        return [value] * players
    values = list(islice(value, len(COLOURS) + 1))
    if len(values) != players:
        given = "more" if len(values) > len(COLOURS) else len(values)
        raise ArgumentError(f"{name} needs one value for all, or one for each of the {players} players, not {given}")
    return values
