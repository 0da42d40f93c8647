"""Reads positions and moves from text, as fishcore writes them and as people type them."""

from fishcore import _core
from fishcore._game.notation.canonical import parse_canonical
from fishcore._game.notation.lenient import MAX_TEXT, parse_lenient
from fishcore._game.notation.moves import DASHES, parse_move
from fishcore._game.notation.warnings import board_warnings

__all__ = ["DASHES", "MAX_TEXT", "parse_move", "parse_position", "read_board"]


def parse_position(text: str) -> _core.Position:
    return parse_canonical(text) or parse_lenient(text).state


def read_board(text: str) -> tuple[_core.Position, list[str]]:
    """The position, and what its author should be told about it."""
    board = parse_lenient(text)
    return board.state, [*board.notes, *board_warnings(board)]
