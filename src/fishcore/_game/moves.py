"""Moves, and why one cannot be played."""

from __future__ import annotations

from functools import total_ordering
from typing import Any, final

from fishcore import _core
from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS, cell_number, line_between, shifted_cell
from fishcore._game.notation import parse_move
from fishcore._util.errors import NotationError

_HAND = 64  # the source of a placement
_SOURCES = [*(f"{name}-" for name in CELL_NAMES), ""]


@final
@total_ordering
class Move:
    """A slide from `source` to `target`, or a placement on `target` if `source` is None.

    A move equals its text, and moves sort as `legal_moves` lists them.
    """

    # There is one object for each move, so moves cost nothing to list.
    __slots__ = ("_code", "_text")
    _code: int
    _text: str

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
        return self._text

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, str) and self._text == other)

    def __lt__(self, other: Move) -> bool:
        return self._code < other._code if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.source, self.target)


def _make(code: int) -> Move:
    move = object.__new__(Move)
    move._code = code
    move._text = _SOURCES[code // 64] + CELL_NAMES[code % 64]
    return move


MOVES = tuple(map(_make, range(64 * (_HAND + 1))))  # by code


def code_of(move: Move | str) -> int:
    return move._code if isinstance(move, Move) else parse_move(move)


def as_move(move: Move | str) -> Move | None:
    """None for text that is no move."""
    try:
        return MOVES[code_of(move)]
    except NotationError:
        return None


class MoveList(list[Move]):
    """A list in which `in` finds a move by its text in any form."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return super().__contains__(as_move(move) if isinstance(move, str) else move)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def from_shifted(move: Move) -> Move:
    """What a move means in a text with shifted=odd, whose rows 1, 3, 5 and 7 begin at fishcore's column b."""
    source, target = (cell if cell == _HAND else shifted_cell(cell) for cell in divmod(move._code, 64))
    return MOVES[64 * source + target]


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
