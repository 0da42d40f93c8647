"""One game: its start, moves, players and comments."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping
from itertools import islice

from fishcore._checks import check_iterable, whole_number
from fishcore._errors import ArgumentError, IllegalMoveError, NotationError, WrongTypeError, quoted
from fishcore._files import StrPath
from fishcore._moves import Move
from fishcore._position import Position
from fishcore._records.writing import check_notes, record_text, write_records


class Record:
    """A game from `start`, which holds legal moves only. `str(record)` is the text that `save` writes.

    `names` has one name for each player. `comments` maps a number of moves to the remark made after that many, so 0
    is about the whole game. `tags` holds other facts, such as `{"Event": "Club night"}`.
    """

    def __init__(
        self,
        start: Position | str,
        moves: Iterable[Move | str] = (),
        names: Iterable[str] | None = None,
        *,
        comments: Mapping[int, str] | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        self._typed_start = start if isinstance(start, str) else None  # a review tells of doubts about it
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
        from fishcore._records.reading import read_stream  # the readers make Records

        if not isinstance(text, str):
            raise WrongTypeError(f"a game's text must be a str, not {quoted(text)}: read a file with read_records")
        first, *others = islice(read_stream(io.BytesIO(text.encode(errors="surrogatepass")), "the text"), 2)
        if others:
            raise NotationError("the text holds more than one game: use read_records")
        return first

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
