"""Reads positions and moves from text."""

import re

from fishcore import _core
from fishcore._cells import CELL_NUMBERS, PLAYER_LETTERS
from fishcore._errors import NotationError, WrongTypeError, quoted
from fishcore._layout import build_state, padding

MAX_TEXT = 4096

_NUMBERS = r"[0-9]{1,6}(,[0-9]{1,6})*"
_FIELDS = {
    "turn": "[A-D]",
    "place": _NUMBERS,
    "fish": _NUMBERS,
    "floes": _NUMBERS,
    "players": "[0-9]",
    "rules": "classic|sc2023",
}


def read_board(text: str) -> tuple[_core.Position, list[str]]:
    """The position, and what its author should be told about it."""
    return parse_position(text), []


def parse_position(text: str) -> _core.Position:
    if not isinstance(text, str):
        raise WrongTypeError(f"a position's text must be a str, not {quoted(text)}")
    if len(text) > MAX_TEXT:
        raise NotationError("a position's text is at most 4 KiB")
    if not text.strip():
        raise NotationError("the position's text is empty")
    board, *words = text.split()
    fish, penguins = _read_cells(board)
    fields = _read_fields(words)
    lists = {name: list(map(int, value.split(","))) for name, value in fields.items() if _FIELDS[name] == _NUMBERS}
    return build_state(
        fish,
        penguins,
        players=int(fields["players"]) if "players" in fields else None,
        hand=lists.get("place"),
        taken_fish=lists.get("fish"),
        taken_floes=lists.get("floes"),
        turn=PLAYER_LETTERS.index(fields.get("turn", "A")),
        rules=fields.get("rules", "classic"),
    )


def _read_cells(board: str) -> tuple[list[int], list[int]]:
    rows = [re.findall("[A-D][0-9]|.", row) for row in board.split("/")]
    for number, row in enumerate(rows, 1):
        for place, token in enumerate(row, 1):
            if not re.fullmatch("[.1-4]|[A-D][0-4]", token):
                cause = "needs the digit of the fish under it" if token in PLAYER_LETTERS else "is not a cell"
                raise NotationError(f"row {number}, cell {place}: {token!r} {cause}")
    fish, penguins = [0] * 64, [0] * 4
    for number, (row, start) in enumerate(zip(rows, padding([len(row) for row in rows]), strict=True)):
        for cell, token in enumerate(row, 8 * number + start):
            fish[cell] = 0 if token == "." else int(token[-1])
            if len(token) == 2:
                penguins[PLAYER_LETTERS.index(token[0])] |= 1 << cell
    return fish, penguins


def _read_fields(words: list[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for word in words:
        name, _, value = word.partition("=")
        if name not in _FIELDS:
            raise NotationError(f"{quoted(word)} is not one of the fields {', '.join(_FIELDS)}")
        if name in fields:
            raise NotationError(f"{name} is given twice")
        if not re.fullmatch(_FIELDS[name], value):
            raise NotationError(f"{name} cannot be {quoted(value)}")
        fields[name] = value
    return fields


def parse_move(text: str) -> int:
    """The move's code: 64 * source + target, with 64 as the source of a placement."""
    if not isinstance(text, str):
        raise WrongTypeError(f"a move must be a Move or its text, not {quoted(text)}")
    found = re.fullmatch("(?:([a-h][1-8])-)?([a-h][1-8])", text.strip())
    if not found:
        raise NotationError(f"{quoted(text)} is not a move: write c3 for a placement, or c3-f3 for a slide")
    return 64 * CELL_NUMBERS.get(found[1], 64) + CELL_NUMBERS[found[2]]
