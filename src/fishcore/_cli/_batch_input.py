"""The input of `fishcore batch`: a position on each line."""

import io
from collections.abc import Callable, Iterator

from fishcore._cli._solutions import seat_named
from fishcore._game.notation import MAX_TEXT, read_board
from fishcore._game.position import Position
from fishcore._util.errors import FishcoreError
from fishcore._util.reading import open_text

_MOST_NOTES = 5  # a file that earns one note usually earns it on every line


def numbered_rows(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """All but blank lines and comments. A line that is too long is cut, and stays too long."""
    text = open_text(stream)
    for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT + 2), ""), 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_TEXT)
        is_blank = line.isspace() and len(line) <= MAX_TEXT + 1
        if not is_blank and not line.lstrip().startswith("#"):
            yield number, line.removesuffix("\n")


class Reader:
    """Turns rows into positions, and reports those that are bad or doubtful."""

    def __init__(self, name: str, player: str | None, report: Callable[[str], None]) -> None:
        self._name, self._player, self._report = name, player, report
        self._notes = 0
        self.bad = 0

    def positions(self, rows: Iterator[tuple[int, str]]) -> Iterator[tuple[int, Position]]:
        for number, text in rows:
            try:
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
