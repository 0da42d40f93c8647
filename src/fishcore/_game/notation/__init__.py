"""Reads positions and moves from text, as fishcore writes them and as people type them."""

from fishcore import _core
from fishcore._game.notation.lenient import MAX_TEXT, read_layout
from fishcore._game.notation.moves import DASHES, MARKS, parse_move
from fishcore._game.notation.warnings import board_warnings

__all__ = ["DASHES", "MARKS", "MAX_TEXT", "parse_move", "read_board", "read_layout"]


def read_board(text: str) -> tuple[_core.Position, list[str]]:
    """The position, and what its author should be told about it."""
    board = read_layout(text)
    state = board.settled()
    return state, [*board.notes, *board_warnings(board, state)]
