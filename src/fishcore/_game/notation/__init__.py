"""Reads positions and moves from text, as fishcore writes them and as people type them."""

from fishcore import _core
from fishcore._game.notation.lenient import MAX_TEXT, read_layout
from fishcore._game.notation.moves import DASHES, MARKS, parse_move
from fishcore._game.notation.warnings import board_warnings

__all__ = ["DASHES", "MARKS", "MAX_TEXT", "parse_move", "parse_position", "read_board", "read_layout"]


def parse_position(text: str) -> _core.Position:
    ours = isinstance(text, str) and len(text) <= MAX_TEXT and _core.position_of(text.rstrip().encode(errors="replace"))
    return ours or read_layout(text).settled()


def read_board(text: str) -> tuple[_core.Position, list[str]]:
    """The position, and what its author should be told about it."""
    board = read_layout(text)
    state = board.settled()
    return state, [*board.notes, *board_warnings(board, state)]
