"""The input of `fishcore batch`: a position on each line, or a table with a column headed `position`."""

import csv
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import IO

from fishcore._cli._solutions import seat_named
from fishcore._game.notation import MAX_TEXT, read_board
from fishcore._game.position import Position
from fishcore._util.errors import FishcoreError, NotationError
from fishcore._util.reading import open_text

_EMPTY_CELLS = ',;" \t\n'  # a spreadsheet's empty row
_MOST_TITLES = 10  # rows above a table's headings
_MOST_NOTES = 5  # a file that earns one note usually earns it on every line


def numbered_rows(stream: IO[bytes], name: str) -> Iterator[tuple[int, str]]:
    """All but blank lines and comments. A line that is too long is cut, and stays too long."""
    try:
        text = open_text(stream)
        for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT + 2), ""), 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MAX_TEXT)
            is_blank = not line.strip(_EMPTY_CELLS).strip() and len(line) <= MAX_TEXT + 1
            if not is_blank and not _is_comment(line):
                yield number, line.removesuffix("\n")
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None


def _is_comment(line: str) -> bool:
    """A table may head its column of numbers `#`."""
    start = line.lstrip(' \t"').replace('"', "")[:2]
    return start.startswith("#") and not (start in ("#,", "#;", "#\t") and _position_column(line.rstrip()))


def _past_headings(rows: Iterator[tuple[int, str]]) -> tuple[Callable[[str], str], Iterator[tuple[int, str]]]:
    """A function that takes the position out of a row, and the rows without a table's title and headings."""
    seen = []
    for number, line in islice(rows, _MOST_TITLES + 1):
        if column := _position_column(line):
            return column, rows
        seen.append((number, line))
        with suppress(FishcoreError):
            Position.parse(line)
            break
    return str, chain(seen, rows)


def _position_column(headings: str) -> Callable[[str], str] | None:
    """If these are a table's headings, a function that takes the position out of a row."""
    for delimiter in ",;\t":
        names = [name.strip('" ').lower() for name in _cells(headings, delimiter)]
        if "position" in names:
            return partial(_cell, delimiter, names.index("position"), len(names))
    return None


def _cell(delimiter: str, column: int, columns: int, row: str) -> str:
    if columns == 1:
        return row  # its commas need no quotes
    cells = _cells(row, delimiter)
    if len(cells) != columns:
        raise NotationError(f"the row has {len(cells)} cells under {columns} headings: put the position in quotes")
    return cells[column]


def _cells(row: str, delimiter: str) -> list[str]:
    return next(csv.reader([row.replace("\0", " ")], delimiter=delimiter))


class Reader:
    """Turns rows into positions, and reports those that are bad or doubtful."""

    def __init__(self, name: str, player: str | None, report: Callable[[str], None]) -> None:
        self._name, self._player, self._report = name, player, report
        self._notes = 0
        self.bad = 0

    def positions(self, rows: Iterator[tuple[int, str]]) -> Iterator[tuple[int, Position]]:
        cell, rows = _past_headings(rows)
        for number, line in rows:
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
