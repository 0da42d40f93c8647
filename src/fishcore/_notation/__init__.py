"""Reads positions and moves from text, as fishcore writes them and as people type them."""

from fishcore import _core
from fishcore._notation.clean import parse_clean
from fishcore._notation.doubts import doubts
from fishcore._notation.moves import DASHES, parse_move
from fishcore._notation.typed import MAX_TEXT, parse_typed

__all__ = ["DASHES", "MAX_TEXT", "parse_move", "parse_position", "read_board"]


def parse_position(text: str) -> _core.Position:
    return parse_clean(text) or parse_typed(text).state


def read_board(text: str) -> tuple[_core.Position, list[str]]:
    """The position, and what its author should be told about it."""
    board = parse_typed(text)
    return board.state, [*board.notes, *doubts(board)]
