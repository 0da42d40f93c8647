"""One game: its start, moves, players and comments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from fishcore._engine.wording import final_result, who_won
from fishcore._game.cells import PLAYER_LETTERS, seat_of
from fishcore._game.moves import MOVES, Move, code_of
from fishcore._game.notation import read_board
from fishcore._game.position import Position, as_position
from fishcore._util.checks import check_iterable, whole_number
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted, reworded

MAX_TAGS = 1000
TAG_NAME = "[A-Za-z][A-Za-z0-9_]{0,63}"
OWN_TAGS = ("Fishcore", "Start", "Ending", *PLAYER_LETTERS)
FINDING = "fishcore: "  # begins each line that a review adds to a comment
_HANDOVER = re.compile("([A-D])_until_([0-9]{1,3})")  # a tag with the name of whoever had a seat up to a move

_Kind = TypeVar("_Kind", bound="Game")


class Game:
    """A Record apart from its files. The readers and the writer are built on this, and Record on them."""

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
        start = as_position(start, "start")
        check_iterable("moves", moves, "moves")
        for name, notes in (("comments", comments), ("tags", tags)):
            if not isinstance(notes, Mapping | None):
                raise WrongTypeError(f"{name} must be a dict, not {quoted(notes)}")
        self._positions = [start]
        self._moves: list[Move] = []
        self._stop: tuple[str, tuple[int, ...]] | None = None
        self.names = ("",) * start.players if names is None else names
        self.comments: dict[int, str] = {}
        self.tags = dict(tags or {})
        for number, move in enumerate(moves, 1):
            with reworded(f"move {number}"):
                self.play(move)
        self.comments = dict(comments or {})
        check_notes(self)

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
        self._positions.append(self.position.play(move))
        self._moves.append(MOVES[code_of(move)])
        self._change_ending(None)
        if comment is not None:
            self.comments[len(self._moves)] = comment

    def undo(self) -> Move:
        """Take back the last move, with its comment and any ending, and return it."""
        if not self._moves:
            raise ArgumentError("there is no move to undo")
        self.comments.pop(len(self._moves), None)
        self._change_ending(None)
        self._positions.pop()
        move, last = self._moves.pop(), len(self._moves)
        for tag, (letter, until) in _handovers(self.tags).items():
            if until > last:  # whoever has the seat now will make the moves that were taken back
                self.tags.setdefault(f"{letter}_until_{last}", self.tags.pop(tag))
                self.tags.pop(f"{letter}_until_0", None)
        return move

    def hand_over(self, player: int | str, name: str) -> None:
        """Give a seat to someone else. The moves so far stay those of whoever made them."""
        seat, names = seat_of("player", player, self.start.players), [*self.names]
        former, names[seat] = names[seat], name
        self.names = names
        if name != former:
            self._change_ending(self._stop)
            if self._moves:
                self.tags.setdefault(f"{PLAYER_LETTERS[seat]}_until_{len(self._moves)}", former)

    def name_at(self, number: int) -> str:
        """The name of whoever made the move of this `number`, from 1."""
        seat = self._positions[whole_number("number", number, 1, len(self._moves)) - 1].turn
        held = (
            tag for tag, (at, until) in _handovers(self.tags).items() if at == PLAYER_LETTERS[seat] and until >= number
        )
        return next(map(self.tags.__getitem__, held), self.names[seat])

    def stop(self, ending: str, *, winners: Iterable[int | str]) -> None:
        """End the game by a resignation, a timeout or the like, and award it to `winners`."""
        if not isinstance(ending, str):
            raise WrongTypeError(f"ending must be a string, not {type(ending).__name__}")
        check_iterable("winners", winners, "players")
        awarded = {seat_of("a winner", player, self.start.players) for player in winners}
        self._change_ending((ending, tuple(sorted(awarded))))

    def _change_ending(self, stop: tuple[str, tuple[int, ...]] | None) -> None:
        """What a review said of the whole game holds no longer. What it said of each move still does."""
        self._stop = stop
        if FINDING in self.comments.get(0, ""):
            own = own_lines(self.comments.pop(0))
            self.comments |= {0: "\n".join(own)} if own else {}

    def _key(self) -> tuple[object, ...]:
        return self.start, self._moves, self._names, self.comments, self.tags, self._stop

    @classmethod
    def _copy_of(cls: type[_Kind], game: Game) -> _Kind:
        twin = cls(game.start, names=game.names, tags=game.tags)
        twin._typed_start, twin._stop, twin.comments = game._typed_start, game._stop, dict(game.comments)
        twin._positions, twin._moves = [*game._positions], [*game._moves]
        return twin

    def __copy__(self: _Kind) -> _Kind:
        return self._copy_of(self)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Game) else NotImplemented

    def __repr__(self) -> str:
        return f"<Record of {len(self._moves)} moves, names={self.names!r}, winners={self.winners!r}>"


def check_notes(record: Game) -> None:
    """Refuse tags and comments that would not come back from a file as they are."""
    if len(record.tags) > MAX_TAGS:
        raise ArgumentError(f"a game has at most {MAX_TAGS} tags")
    for name in record.tags:
        if not isinstance(name, str) or not re.fullmatch(TAG_NAME, name):
            raise ArgumentError(f"{name!r} cannot name a tag: use up to 64 ASCII letters, digits and _, a letter first")
        if name.capitalize() in OWN_TAGS:
            raise ArgumentError(f"the tag {name} is written from the record itself, so it cannot be set")
    for number in record.comments:
        if number not in range(len(record.moves) + 1):
            raise ArgumentError(f"a comment follows move {number!r}, but the game has {len(record.moves)} moves")
    for note in (*record.tags.values(), *record.comments.values()):
        if not isinstance(note, str):
            raise WrongTypeError(f"tags and comments must be strings, not {type(note).__name__}")


def _handovers(tags: Mapping[str, str]) -> dict[str, tuple[str, int]]:
    """Their tags, each with its seat's letter and its last move, the earliest first."""
    found = sorted(filter(None, map(_HANDOVER.fullmatch, tags)), key=lambda each: int(each[2]))
    return {each[0]: (each[1], int(each[2])) for each in found}


def own_lines(comment: str | None) -> list[str]:
    """A comment without what a review added to it."""
    return [] if comment is None else [line for line in comment.split("\n") if not line.startswith(FINDING)]


def start_warnings(record: Game) -> list[str]:
    """About the starting board, as it was typed."""
    return read_board(record._typed_start or str(record.start))[1]


def outcome(record: Game, names: Sequence[str] = PLAYER_LETTERS) -> str:
    if record.ending is not None:
        return f"The game was stopped ({record.ending[:300]}), and {who_won(record.winners, names)}"
    return final_result(record.position, names) if record.position.is_over else "The game is unfinished"


def title(record: Game) -> str:
    return " against ".join(player_name(*seat) for seat in enumerate(record.names))


def player_name(player: int, name: str) -> str:
    return f"{seat_label(player, name)} ({PLAYER_LETTERS[player]})" if name else PLAYER_LETTERS[player]


def seat_label(player: int, name: str) -> str:
    return (name if len(name) <= 80 else f"{name[:77]}...") or PLAYER_LETTERS[player]
