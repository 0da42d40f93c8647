"""Moves, and why one cannot be played."""

from __future__ import annotations

from typing import Any, SupportsIndex, final

from fishcore import _core
from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS, cell_number, line_between
from fishcore._game.notation import parse_move
from fishcore._util.errors import NotationError

_HAND = 64  # the source of a placement


@final
class Move:
    """A slide from `source` to `target`, or a placement on `target` if `source` is None."""

    # There is one object for each move, so moves compare by identity and cost nothing to list.
    __slots__ = ("_code",)
    _code: int

    def __new__(cls, source: str | None, target: str) -> Move:
        return MOVES[64 * (_HAND if source is None else cell_number(source)) + cell_number(target)]

    @staticmethod
    def parse(text: str) -> Move:
        """Read `c3` or `c3-f3`. Marks such as `?` and `!` after it are ignored."""
        return MOVES[parse_move(text)]

    @property
    def source(self) -> str | None:
        return None if self._code // 64 == _HAND else CELL_NAMES[self._code // 64]

    @property
    def target(self) -> str:
        return CELL_NAMES[self._code % 64]

    def __str__(self) -> str:
        return f"{self.source}-{self.target}" if self.source else self.target

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __hash__(self) -> int:
        return self._code  # not the address, so that a set of moves has the same order on every run

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.source, self.target)


def _make(code: int) -> Move:
    move = object.__new__(Move)
    move._code = code
    return move


MOVES = tuple(map(_make, range(64 * (_HAND + 1))))  # by code


def as_move(move: Move | str) -> Move | None:
    """None for text that is no move."""
    try:
        return move if isinstance(move, Move) else Move.parse(move)
    except NotationError:
        return None


class MoveList(list[Move]):
    """A list in which a move is also found by its text."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return super().__contains__(_sought(move))

    def count(self, move: Move | str) -> int:
        return super().count(_sought(move))

    def index(self, move: Move | str, *bounds: SupportsIndex) -> int:
        return super().index(_sought(move), *bounds)

    def remove(self, move: Move | str) -> None:
        super().remove(_sought(move))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _sought(item: object) -> Any:
    return as_move(item) or item if isinstance(item, str) else item


def why_illegal(state: _core.Position, code: int) -> str:
    """Explains a move that the core has refused."""
    if state.is_over:
        return "the game is over"
    source, target = divmod(code, 64)
    mover = PLAYER_LETTERS[state.turn]
    if source == _HAND:
        if not state.hand[state.turn]:
            return f"{mover} has no penguin left to place"
        return _obstacle(state, target) or (
            f"{CELL_NAMES[target]} has {state.fish[target]} fish, and penguins are placed on one-fish floes"
        )
    if state.hand[state.turn]:
        return f"{mover} must place a penguin: nobody slides until all are placed"
    owner = _owner(state, source)
    if owner != mover:
        found = f"the penguin on {CELL_NAMES[source]} is {owner}'s" if owner else f"{CELL_NAMES[source]} has no penguin"
        return f"not your penguin: {found}, and it is {mover}'s turn"
    if source == target:
        return "a slide must end on another floe"
    line = line_between(source, target)
    if line is None:
        return f"{CELL_NAMES[source]} to {CELL_NAMES[target]} is not a straight line"
    return next(filter(None, (_obstacle(state, cell) for cell in line)))


def _owner(state: _core.Position, cell: int) -> str | None:
    return next((PLAYER_LETTERS[player] for player, cells in enumerate(state.penguins) if cells >> cell & 1), None)


def _obstacle(state: _core.Position, cell: int) -> str | None:
    if _owner(state, cell):
        return f"a penguin is in the way on {CELL_NAMES[cell]}"
    return None if state.free >> cell & 1 else f"{CELL_NAMES[cell]} is water"
