"""Reads a move."""

import re

from fishcore._game.cells import CELL_NUMBERS
from fishcore._util.errors import NotationError, WrongTypeError, quoted

DASHES = "\\-\u2010-\u2015\u2212\u2192"  # for a character class: hyphens, dashes, the minus sign and an arrow
MARKS = "[?!\u203c\u2047-\u2049]*"  # as in c3-f3?!, with the signs that join two of them
_MOVE = re.compile(rf"(?:([a-z][0-9]{{1,2}})\s*(?:[{DASHES}]>?\s*)?)?([a-z][0-9]{{1,2}})\s*{MARKS}")
_LONGEST = 100


def parse_move(text: str) -> int:
    """The move's code: 64 * source + target, with 64 as the source of a placement."""
    if not isinstance(text, str):
        raise WrongTypeError(f"a move must be a Move or its text, not {quoted(text)}")
    found = _MOVE.fullmatch(text.strip().lower()) if len(text) <= _LONGEST else None
    if not found:
        raise NotationError(f"{quoted(text)} is not a move: write c3 for a placement, or c3-f3 for a slide")
    source, target = found.groups()
    for cell in (source, target):
        if cell and cell not in CELL_NUMBERS:
            raise NotationError(f"{quoted(text)} is not a move: {cell} is off the board, which runs from a1 to h8")
    return 64 * CELL_NUMBERS.get(source, 64) + CELL_NUMBERS[target]
