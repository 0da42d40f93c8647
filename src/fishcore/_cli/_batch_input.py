"""The input of `fishcore batch`: a position on each line, or a table with a column headed `position`."""

import csv
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import tee
from typing import IO, NamedTuple

from fishcore._engine.evaluation import checked_player
from fishcore._game.notation import read_board
from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError, FishcoreError, NotationError, reworded
from fishcore._util.reading import open_text

_LONGEST_LINE = 100_000
_MOST_TITLES = 10  # rows above a table's headings
_MOST_NOTES = 5  # a file that earns one note usually earns it on every line

Lines = Iterator[tuple[int, str]]  # with their numbers


class Entry(NamedTuple):
    line: int
    position: Position
    cells: list[str]  # those of the other columns


class Reader:
    """`headings` are those of the other columns, if the input is a table."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._name, self._delimiter, self.column = name, "", 0
        self.headings: list[str] = []
        self.bad = 0
        self._lines, ahead = tee(_numbered_lines(stream, name))
        for _ in range(_MOST_TITLES + 1):
            for delimiter in ",;\t":
                ahead, rest = tee(ahead)
                if self._found_headings(rest, delimiter):
                    self._lines = rest
                    return
            _, line = next(_rows(ahead), (0, ""))
            with suppress(FishcoreError):
                Position.parse(line)
                return

    def count(self) -> int:
        """The rows, good or bad. This uses them up."""
        return sum(1 for _ in self.numbered_cells())

    def entries(self, player: str | None, report: Callable[[str], None]) -> Iterator[Entry]:
        """Bad and doubtful rows are reported."""
        noted = 0
        for number, cells in self.numbered_cells():
            try:
                if isinstance(cells, NotationError):
                    raise cells
                position = Position.parse(text := cells.pop(self.column))
                checked_player(position, player, "--player")
                # fishcore's own text is beyond doubt.
                if noted <= _MOST_NOTES and str(position) != text and (notes := read_board(text)[1]):
                    noted += 1
                    note = "; ".join(notes) if noted <= _MOST_NOTES else "notes from here on are not shown"
                    report(f"Note: {self._name}, line {number}: {note}")
            except FishcoreError as error:
                self.bad += 1
                report(f"{self._name}, line {number}: {str(error).removeprefix('line 1, ').removeprefix('line 1: ')}")
            else:
                yield Entry(number, position, cells)

    def _found_headings(self, lines: Lines, delimiter: str) -> bool:
        line = next(_rows(lines, f"#{delimiter}"), (0, ""))[1]  # a table may head its column of numbers `#`
        with suppress(NotationError):
            names = [name.strip('" ') for name in _cells(line, lines, delimiter)]
            if "position" in (lowered := [name.lower() for name in names]):
                self._delimiter, self.column = delimiter, lowered.index("position")
                self.headings = [name or f"column {number}" for number, name in enumerate(names, 1)]
                del self.headings[self.column]
        return bool(self._delimiter)

    def numbered_cells(self) -> Iterator[tuple[int, list[str] | NotationError]]:
        columns = len(self.headings) + 1
        for number, line in _rows(self._lines):
            try:  # with one column, the commas of a position need no quotes
                cells = _cells(line, self._lines, self._delimiter) if columns > 1 else [line.removesuffix("\n")]
                if len(cells) != columns:
                    raise NotationError(f"the row has {len(cells)} cells under {columns} headings: check its quotes")
                yield number, cells
            except NotationError as error:
                yield number, error


def _numbered_lines(stream: IO[bytes], name: str) -> Lines:
    """A line that is too long is cut, and stays too long."""
    with reworded(name, ArgumentError):  # which ends the batch, unlike a bad row
        text = open_text(stream)
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(_LONGEST_LINE)
            yield number, line


def _rows(lines: Lines, heading: str = "") -> Lines:
    """All but comments, blank lines and a spreadsheet's empty rows. It reads no line ahead."""
    for number, line in lines:
        start = line.lstrip(' \t"').replace('"', "")[:2]
        is_comment = start.startswith("#") and not (start == heading and "position" in line.lower())
        if not is_comment and (line.strip(',;" \t\n').strip() or len(line) == _LONGEST_LINE):
            yield number, line


def _cells(line: str, lines: Lines, delimiter: str) -> list[str]:
    """The row that begins with `line`, which takes further `lines` if a quoted cell has line breaks."""

    def whole(line: str) -> Iterator[str]:
        while 0 < len(line) < _LONGEST_LINE:
            yield line.replace("\0", " ")
            line = next(lines, (0, ""))[1]
        raise NotationError("the row is too long" if line else "a quote is never closed, so no later row is read")

    try:
        return next(csv.reader(whole(line), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise NotationError("a cell is too long: is a quote not closed?") from None
