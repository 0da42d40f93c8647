"""The input of `fishcore batch`: a position on each line, or a table with a column headed `position`."""

import csv
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

from fishcore._cli._solutions import seat_named
from fishcore._game.notation import MAX_TEXT, read_board
from fishcore._game.position import Position
from fishcore._util.errors import FishcoreError, NotationError
from fishcore._util.reading import open_text

_EMPTY_CELLS = ',;" \t\n'  # a spreadsheet's empty row
_MOST_NOTES = 5  # a file that earns one note usually earns it on every line


def numbered_rows(stream: IO[bytes], name: str) -> Iterator[tuple[int, str]]:
    """All but blank lines and comments. A line that is too long is cut, and stays too long."""
    text = open_text(stream)
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT + 2), ""), 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MAX_TEXT)
            is_blank = not line.strip(_EMPTY_CELLS).strip() and len(line) <= MAX_TEXT + 1
            if not is_blank and not line.lstrip(' \t"').startswith("#"):
                yield number, line.removesuffix("\n")
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None


def _position_column(headings: str) -> Callable[[str], str] | None:
    """If these are a table's headings, a function that takes the position out of a row."""
    for delimiter in ",;\t":
        names = [name.strip('" ').lower() for name in headings.split(delimiter)]
        if "position" in names:
            return partial(_cell, delimiter, names.index("position"), len(names))
    return None


def _cell(delimiter: str, column: int, columns: int, row: str) -> str:
    if columns == 1:
        return row  # its commas need no quotes
    cells = next(csv.reader([row.replace("\0", " ")], delimiter=delimiter))
    if len(cells) != columns:
        raise NotationError(f"the row has {len(cells)} cells under {columns} headings: put the position in quotes")
    return cells[column]


class Reader:
    """Turns rows into positions, and reports those that are bad or doubtful."""

    def __init__(self, name: str, player: str | None, report: Callable[[str], None]) -> None:
        self._name, self._player, self._report = name, player, report
        self._notes = 0
        self.bad = 0

    def positions(self, rows: Iterator[tuple[int, str]]) -> Iterator[tuple[int, Position]]:
        cell: Callable[[str], str] = str
        for index, (number, line) in enumerate(rows):
            if index == 0 and (column := _position_column(line)):
                cell = column
                continue
            try:
                text = cell(line)
                position = Position.parse(text)
                seat_named(self._player, position)
                if self._notes <= _MOST_NOTES and str(position) != text:  # fishcore's own text is beyond doubt
                    self._note(number, read_board(text)[1])
            except FishcoreError as error:
                self.bad += 1
                cause = str(error).removeprefix("line 1, ").removeprefix("line 1: ")
                self._report(f"{self._name}, line {number}: {cause}")
            else:
                yield number, position

    def _note(self, number: int, notes: list[str]) -> None:
        if notes:
            self._notes += 1
            text = "; ".join(notes) if self._notes <= _MOST_NOTES else "notes from here on are not shown"
            self._report(f"Note: {self._name}, line {number}: {text}")
