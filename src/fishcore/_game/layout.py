"""Turns a described board into a settled position, filling in what the description leaves out."""

import re
from collections.abc import Sequence
from typing import Any

from fishcore import _core
from fishcore._game.cells import FULL_SIZE, Size
from fishcore._util.checks import one_of, whole_number
from fishcore._util.errors import ArgumentError, ImpossiblePositionError, WrongTypeError, quoted, reworded
from fishcore._util.text import count

RULES = ("classic", "sc2023")
PENGUINS_EACH = {2: 4, 3: 3, 4: 2}
SIZE_TEXT = r"([0-9]{1,6}) ?[x×*,] ?([0-9]{1,6})"


def checked_size(size: Any, name: str = "size") -> Size:
    if isinstance(size, str):
        if not (found := re.fullmatch(SIZE_TEXT, size.strip().lower())):
            raise ArgumentError(f"{name} must be rows and columns, such as 5x6, not {quoted(size)}")
        size = int(found[1]), int(found[2])
    is_list = isinstance(size, Sequence) and not isinstance(size, bytes)
    if not (is_list or getattr(size, "ndim", 0) == 1) or len(size) != 2:
        raise WrongTypeError(f"{name} must be rows and columns, such as (5, 6), not {quoted(size)}")
    return whole_number(f"{name}'s rows", size[0], 1, 8), whole_number(f"{name}'s columns", size[1], 1, 8)


def size_text(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def written_size(lengths: Sequence[int], size: Size) -> Size:
    """A small board is written as it is, or padded with water to the full size. Which is nearer to these rows?"""
    rows, columns = size
    return FULL_SIZE if lengths.count(8) > (rows if columns == 8 else lengths.count(columns)) else size


def padding(lengths: Sequence[int], size: Size = FULL_SIZE) -> list[int]:
    """The column at which each row starts, given how many cells it has. Short rows lie as in the boxed game."""
    (rows, columns), whole = written_size(lengths, size), written_size(lengths, size) == FULL_SIZE
    if len(lengths) != rows:
        raise ImpossiblePositionError(miscount(len(lengths), (rows, columns)) + ", unless its size is given" * whole)
    outlines = ([8] * 8, [8, 7] * 4, [7, 8] * 4) if whole else ([columns] * rows,)
    nearest = min(outlines, key=lambda outline: sum(a != b for a, b in zip(outline, lengths, strict=True)))
    rule = (
        "rows have eight cells, or seven and eight by turns" if whole else f"the size is {size_text(size)}, rows first"
    )
    for row, (expected, found) in enumerate(zip(nearest, lengths, strict=True), 1):
        if found != expected:
            raise ImpossiblePositionError(f"row {row} has {count(found, 'cell')}, not {expected}: {rule}")
    return [int(whole and length == 7 and row % 2 == 0) for row, length in enumerate(lengths)]


def miscount(rows: int, size: Size) -> str:
    return f"a board{f' of size {size_text(size)}' * (size != FULL_SIZE)} has {count(size[0], 'row')}, not {rows}"


def build_state(
    fish: Sequence[int],
    penguins: Sequence[int],
    *,
    players: int | None = None,
    hand: Sequence[int] | None = None,
    taken_fish: Sequence[int] | None = None,
    taken_floes: Sequence[int] | None = None,
    turn: int = 0,
    rules: str = "classic",
    size: Size = FULL_SIZE,
) -> _core.Position:
    """`fish` has a number for each of the 64 cells, and `penguins` a set of cells for each of up to four players."""
    lists = {"place": hand, "fish": taken_fish, "floes": taken_floes}
    counts = {name: len(numbers) for name, numbers in lists.items() if numbers is not None}
    highest = max((player + 1 for player, cells in enumerate(penguins) if cells), default=0)
    if players is None:
        players = next(iter(counts.values()), max(highest, 2))
    if players not in PENGUINS_EACH:
        raise ImpossiblePositionError(f"a game has two to four players, not {players}")
    for name, given in counts.items():
        if given != players:
            raise ImpossiblePositionError(f"{name} needs one number for each of {players} players, not {given}")
    if highest > players:
        raise ImpossiblePositionError(f"{'ABCD'[highest - 1]} has penguins in a game of {players} players")
    if hand is None:
        hand = [PENGUINS_EACH[players] if any(fish) and not highest else 0] * players
    nothing = [0] * players
    hand, taken_fish, taken_floes = (
        [whole_number(name, number, 0, 999_999) for number in numbers or nothing]  # the core has the real limits
        for name, numbers in (lists | {"place": hand}).items()
    )
    taken = list(zip(taken_fish, taken_floes, strict=True))
    sc2023 = one_of("rules", rules, RULES) == "sc2023"
    with reworded(kind=ImpossiblePositionError):
        return _core.Position(fish, [*penguins, *nothing][:players], hand, taken, turn, sc2023, size)
