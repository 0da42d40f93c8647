"""The names of cells and players. A cell is 8 * row + column, and a set of cells has one bit for each."""

from collections.abc import Sequence

from fishcore._util.checks import whole_number
from fishcore._util.errors import ArgumentError, NotationError, quoted

PLAYER_LETTERS = "ABCD"
CELL_NAMES = tuple(column + row for row in "12345678" for column in "abcdefgh")
CELL_NUMBERS = {name: cell for cell, name in enumerate(CELL_NAMES)}


def together(players: Sequence[int], names: Sequence[str] = PLAYER_LETTERS) -> str:
    """Such as "A, B and D"."""
    *others, last = (names[player] for player in players)
    return f"{', '.join(others)} and {last}" if others else last


def seat_of(name: str, player: int | str, players: int = len(PLAYER_LETTERS)) -> int:
    """A letter as on the board, or a number from 0."""
    if not isinstance(player, str):
        return whole_number(name, player, 0, players - 1)
    for seat, letter in enumerate(PLAYER_LETTERS[:players]):
        if player.upper() in (letter, str(seat)):
            return seat
    raise ArgumentError(f"{name} is {quoted(player)}, but the players are {', '.join(PLAYER_LETTERS[:players])}")


Size = tuple[int, int]  # rows and columns; a smaller board lies in the top left corner of the full one
FULL_SIZE = (8, 8)


def board_cells(size: Size) -> list[tuple[str, ...]]:
    """The names of a board's cells, row by row."""
    rows, columns = size
    return [CELL_NAMES[8 * row : 8 * row + columns] for row in range(rows)]


def cell_number(name: object) -> int:
    if not isinstance(name, str) or name not in CELL_NUMBERS:
        raise NotationError(f"{quoted(name)} is not a cell: cells run from a1 to h8")
    return CELL_NUMBERS[name]


def cells_in(cells: int) -> list[int]:
    """The members of a set of cells, in reading order."""
    found = []
    while cells:
        found.append((cells & -cells).bit_length() - 1)
        cells &= cells - 1
    return found


def names_in(cells: int) -> tuple[str, ...]:
    return tuple(CELL_NAMES[cell] for cell in cells_in(cells))


def line_between(source: int, target: int) -> list[int] | None:
    """The cells after `source` up to and including `target`, or None if no straight line joins the two."""
    # Across is counted in half cells, because every other row is shifted by one.
    (down, across), (to_down, to_across) = ((cell // 8, 2 * (cell % 8) + cell // 8 % 2) for cell in (source, target))
    rise, run = to_down - down, to_across - across
    if source == target or (rise and abs(rise) != abs(run)):
        return None
    steps = abs(rise) or abs(run) // 2
    return [8 * (down + rise * step // steps) + (across + run * step // steps) // 2 for step in range(1, steps + 1)]
