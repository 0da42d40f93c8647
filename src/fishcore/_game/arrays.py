"""Boards as arrays or nested lists, indexed by row and then column."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from fishcore._game.cells import CELL_NAMES, Size, cell_number
from fishcore._game.layout import padding
from fishcore._util.checks import whole_number
from fishcore._util.errors import ArgumentError, ImpossiblePositionError, WrongTypeError, quoted

NO_PENGUIN = -1


def listed(name: str, items: Any) -> list[Any]:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable) or getattr(items, "ndim", 1) == 0:
        raise WrongTypeError(f"{name} must be a list or an array, not {quoted(items)}")
    found = list(islice(items, 65))
    if len(found) > 64:
        raise ArgumentError(f"{name} has more items than the board has cells")
    return [item.item() if getattr(item, "ndim", 1) == 0 else item for item in found]  # NumPy's scalars as Python's


def read_grid(name: str, grid: Any, lowest: int, highest: int, size: Size) -> list[int]:
    """A number for each of the 64 cells. Those that short rows leave out get `lowest`."""
    rows = [listed(f"each row of {name}", row) for row in listed(name, grid)]
    cells = [lowest] * 64
    for number, (row, start) in enumerate(zip(rows, padding([len(row) for row in rows], size), strict=True)):
        for cell, item in enumerate(row, 8 * number + start):
            cells[cell] = whole_number(f"{name} on {CELL_NAMES[cell]}", item, lowest, highest)
    return cells


def read_penguins(penguins: Any, size: Size) -> tuple[list[int], int | None]:
    """Each player's set of cells, from a grid of owners or lists of names; and the players, if that form shows it."""
    items = listed("penguins", penguins)
    if len(items) <= 4:
        items = [listed("each player's penguins", item) for item in items]
    if len(items) > 4 or (size[0] <= 4 and any(row and not isinstance(row[0], str) for row in items)):
        owners = read_grid("penguins", items, NO_PENGUIN, 3, size)
        return [sum(1 << cell for cell in range(64) if owners[cell] == player) for player in range(4)], None
    sets = [0] * len(items)
    for player, names in enumerate(items):
        for cell in map(cell_number, names):
            if sets[player] >> cell & 1:
                raise ImpossiblePositionError(f"{CELL_NAMES[cell]} holds two penguins")
            sets[player] |= 1 << cell
    return sets, len(sets) if len(sets) > 1 else None


def read_scores(scores: Any) -> tuple[list[int], list[int]]:
    pairs = [listed("each score", score) for score in listed("scores", scores)]
    if any(len(pair) != 2 for pair in pairs):
        raise ArgumentError("each score is a pair: fish and floes")
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
