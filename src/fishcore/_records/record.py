"""A game that can be saved and read."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from fishcore._records.formats import read_chunks
from fishcore._records.game import Game
from fishcore._records.source import MAX_GAME_BYTES, TOO_BIG, text_chunks
from fishcore._records.text import record_text
from fishcore._util.checks import check_iterable
from fishcore._util.errors import ArgumentError, NotationError, WrongTypeError, quoted
from fishcore._util.files import StrPath, checked_path
from fishcore._util.reading import as_stream, open_text
from fishcore._util.writing import atomic_writer


class Record(Game):
    """A game from `start`, which holds legal moves only. `str(record)` is the text that `save` writes.

    `names` has one name for each player. `comments` maps a number of moves to the remark made after that many, so 0
    is about the whole game. `tags` holds other facts, such as `{"Event": "Club night"}`.
    """

    @staticmethod
    def parse(text: str) -> Record:
        """The one game in `text`, which may be in any form that `read_records` reads."""
        if not isinstance(text, str):
            raise WrongTypeError(f"a game's text must be a str, not {quoted(text)}: read a file with read_records")
        first, *others = islice(read_chunks(text_chunks(open_text(as_stream(text))), "the text"), 2)
        if others:
            raise NotationError("the text holds more than one game: use read_records")
        return Record._copy_of(first)

    def save(self, path: StrPath) -> None:
        """Replace the file at `path` with this game, atomically."""
        write_records(path, [self])

    def __str__(self) -> str:
        return record_text(self)


def write_records(path: StrPath, records: Iterable[Record]) -> None:
    """Replace the file at `path` with these games, atomically and one at a time. A name ending in .gz is gzipped."""
    checked_path(path)
    check_iterable("records", records, "Records")
    with atomic_writer(path) as stream:
        number = 0
        for number, record in enumerate(records, 1):
            if not isinstance(record, Record):
                raise WrongTypeError(f"game {number} must be a Record, not {quoted(record)}")
            data = record_text(record).encode()
            if len(data) > MAX_GAME_BYTES:  # it could not be read back
                raise ArgumentError(f"game {number}: {TOO_BIG}")
            stream.write(data)
        if not number:  # more likely a spent iterator than a wish to empty the file
            raise ArgumentError("there are no games to write")
