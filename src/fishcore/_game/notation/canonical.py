"""A short cut for the one-line text that fishcore writes, which programs read by the million."""

import re

from fishcore import _core
from fishcore._game.cells import PLAYER_LETTERS

_ROW = r"(?:[.1-4]|[A-D][0-4]){8}"
_LIST = r"([0-9]{1,3}(?:,[0-9]{1,3}){1,3})"
_CLEAN = re.compile(
    rf"((?:{_ROW}/){{7}}{_ROW}) turn=([A-D]) place={_LIST} fish={_LIST} floes={_LIST} rules=(classic|sc2023)"
    r"(?: size=([1-8])x([1-8]))?\n?"
)
_FISH = bytes.maketrans(b".01234", bytes([0, 0, 1, 2, 3, 4]))
_PENGUIN = re.compile("[A-D]")


def parse_canonical(text: object) -> _core.Position | None:
    """None for any other text and for every fault: the full reader takes those, and words the errors."""
    found = _CLEAN.fullmatch(text) if isinstance(text, str) else None
    if not found:
        return None
    board, turn, place, fish, floes, rules, rows, columns = found.groups("8")
    board = board.replace("/", "")
    hand = list(map(int, place.split(",")))
    penguins = [0] * len(hand)
    try:
        for earlier, letter in enumerate(_PENGUIN.finditer(board)):
            penguins[PLAYER_LETTERS.index(letter[0])] |= 1 << (letter.start() - earlier)
        taken = list(zip(map(int, fish.split(",")), map(int, floes.split(",")), strict=True))
        cells = list(board.encode().translate(_FISH, b"ABCD"))
        size = int(rows), int(columns)
        return _core.Position(cells, penguins, hand, taken, PLAYER_LETTERS.index(turn), rules == "sc2023", size)
    except (IndexError, ValueError):
        return None
