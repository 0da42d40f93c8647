"""One game: its start, moves, players and comments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._records.source import MAX_GAME_BYTES, TOO_BIG
from fishcore._records.text import check_notes, record_text
from fishcore._util.checks import check_iterable, whole_number
from fishcore._util.errors import ArgumentError, IllegalMoveError, WrongTypeError, quoted
from fishcore._util.files import StrPath, checked_path
from fishcore._util.writing import atomic_writer


class Record:
    """A game from `start`, which holds legal moves only. `str(record)` is the text that `save` writes.

    `names` has one name for each player. `comments` maps a number of moves to the remark made after that many, so 0
    is about the whole game. `tags` holds other facts, such as `{"Event": "Club night"}`.
    """

    _parse: ClassVar[Callable[[str], Record]]  # given by the package, because the readers are built on this class

    def __init__(
        self,
        start: Position | str,
        moves: Iterable[Move | str] = (),
        names: Iterable[str] | None = None,
        *,
        comments: Mapping[int, str] | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        self._typed_start = start if isinstance(start, str) else None  # a review gives the warnings about it
        if isinstance(start, str):
            start = Position.parse(start)
        if not isinstance(start, Position):
            raise WrongTypeError(f"start must be a Position or its text, not {type(start).__name__}")
        check_iterable("moves", moves, "moves")
        for name, notes in (("comments", comments), ("tags", tags)):
            if not isinstance(notes, Mapping | None):
                raise WrongTypeError(f"{name} must be a dict, not {quoted(notes)}")
        self._positions = [start]
        self._moves: list[Move] = []
        self._stop: tuple[str, tuple[int, ...]] | None = None
        self.names = ("",) * start.players if names is None else names
        self.comments = dict(comments or {})
        self.tags = dict(tags or {})
        for number, move in enumerate(moves, 1):
            try:
                self.play(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {number}: {error}") from None
        check_notes(self)

    @staticmethod
    def parse(text: str) -> Record:
        """The one game in `text`, which may be in any form that `read_records` reads."""
        return Record._parse(text)

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return self._positions[-1]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move."""
        return tuple(self._positions)

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each player; it is empty where none is known."""
        return self._names

    @names.setter
    def names(self, names: Iterable[str]) -> None:
        given = tuple(names) if isinstance(names, Iterable) and not isinstance(names, str) else None
        if given is None or not all(isinstance(name, str) for name in given):
            raise WrongTypeError("names must be a list of strings, one for each player")
        if len(given) != self.start.players:
            raise ArgumentError(f"a game of {self.start.players} players needs as many names, not {len(given)}")
        self._names = given

    @property
    def ending(self) -> str | None:
        """Why the game was stopped, such as a timeout; None if it ran its course or still goes on."""
        return self._stop[0] if self._stop else None

    @property
    def winners(self) -> tuple[int, ...]:
        """Those who were awarded a stopped game, and otherwise the winners of the last position."""
        return self._stop[1] if self._stop else self.position.winners

    def play(self, move: Move | str, *, comment: str | None = None) -> None:
        """Add a move. A stopped game is thereby taken up again."""
        if isinstance(move, str):
            move = Move.parse(move)
        self._positions.append(self.position.play(move))
        self._moves.append(move)
        self._stop = None
        if comment is not None:
            self.comments[len(self._moves)] = comment

    def undo(self) -> Move:
        """Take back the last move, with its comment and any ending, and return it."""
        if not self._moves:
            raise ArgumentError("there is no move to undo")
        self.comments.pop(len(self._moves), None)
        self._stop = None
        self._positions.pop()
        return self._moves.pop()

    def stop(self, ending: str, *, winners: Iterable[int]) -> None:
        """End the game by a resignation, a timeout or the like, and award it to `winners`."""
        if not isinstance(ending, str):
            raise WrongTypeError(f"ending must be a string, not {type(ending).__name__}")
        check_iterable("winners", winners, "players")
        awarded = {whole_number("a winner", player, 0, self.start.players - 1) for player in winners}
        self._stop = ending, tuple(sorted(awarded))

    def save(self, path: StrPath) -> None:
        """Replace the file at `path` with this game, atomically."""
        write_records(path, [self])

    def _key(self) -> tuple[object, ...]:
        return self.start, self._moves, self._names, self.comments, self.tags, self._stop

    def __copy__(self) -> Record:
        twin = Record(self._typed_start or self.start, self._moves, self.names, comments=self.comments, tags=self.tags)
        twin._stop = self._stop
        return twin

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Record) else NotImplemented

    def __str__(self) -> str:
        return record_text(self)

    def __repr__(self) -> str:
        return f"<Record of {len(self._moves)} moves, names={self.names!r}, winners={self.winners!r}>"


def write_records(path: StrPath, records: Iterable[Record]) -> None:
    """Replace the file at `path` with these games, atomically and one at a time. A name ending in .gz is gzipped."""
    checked_path(path)
    if not isinstance(records, Iterable):
        raise WrongTypeError(f"records must be an iterable of Records, not {quoted(records)}")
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
