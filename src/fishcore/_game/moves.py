"""Moves, and why one cannot be played."""

from __future__ import annotations

from functools import total_ordering
from typing import Any, final

from fishcore._game.cells import CELL_NAMES, cell_number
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


class MoveList(list[Move]):
    """A list in which `in` finds a move by its text in any form."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        try:
            return super().__contains__(Move.parse(move) if isinstance(move, str) else move)
        except NotationError:
            return False

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def from_shifted(move: Move) -> Move:
    """What a move means in a text with shifted=odd, whose rows 1, 3, 5 and 7 begin at fishcore's column b."""
    cells = divmod(move._code, 64)
    for cell in cells:
        if cell % 16 == 7:
            raise NotationError(f"with shifted=odd there is no {CELL_NAMES[cell]}: rows 1, 3, 5 and 7 run from a to g")
    source, target = (cell + (cell != _HAND and cell % 16 < 8) for cell in cells)
    return MOVES[64 * source + target]
