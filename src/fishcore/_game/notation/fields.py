"""Finds the fields of a position, such as turn=A, wherever they stand among its lines."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.layout import SIZE_TEXT
from fishcore._game.notation.lines import Line
from fishcore._util.errors import NotationError, quoted

BLANK = "-"  # in place of one player's number
NUMBER = f"(?:[0-9]{{1,6}}|{BLANK})"
_COMMA = r"[ ]{0,3}[,;\t][ ]{0,3}"
_NUMBERS = f"{NUMBER}(?:{_COMMA}{NUMBER})+"
COUNTED = {"place": "penguins to place", "fish": "fish", "floes": "floes"}
_VALUES = {
    "turn": ("[a-d]", "a player's letter, A to D"),
    "place": (_NUMBERS, "a number for each player, as in place=4,4"),
    "fish": (_NUMBERS, "a number for each player, as in fish=30,28"),
    "floes": (_NUMBERS, "a number for each player, as in floes=17,17"),
    "players": ("[0-9]", "2, 3 or 4"),
    "rules": ("classic|sc2023", "classic or sc2023"),
    "size": (SIZE_TEXT, "rows and columns, as in size=5x6"),
    "shifted": ("even|odd", "even or odd, for the rows that lie half a cell to the right"),
}
_FLAGS = re.IGNORECASE | re.ASCII
_FIELD = {
    name: re.compile(rf"""["']?({value})(?=[,;]*(?:[\s"'|]|$)|[,;]+[a-z]+\s*[=:])""", _FLAGS)
    for name, (value, _) in _VALUES.items()
}
_NAME = re.compile(r"(?<![a-z])([a-z]+)[ \t]{0,9}([=:])[ \t]*", _FLAGS)
_FILLER = " \t,;|\"'"


class Field(NamedTuple):
    value: str  # in lower case
    line: Line
    offset: int


def take_fields(lines: list[Line]) -> tuple[list[Line], dict[str, Field]]:
    """The lines that hold something else, with their fields blanked out, and the fields by name."""
    fields: dict[str, Field] = {}
    others = []
    for line in lines:
        # "turn: B" is a field only on a line of fields, since a title may well be "Fish: 12 March".
        rest, found = _scan(line, "=:")
        if rest.strip(_FILLER):
            rest, found = _scan(line, "=")
        for name, field in found:
            if name in fields:
                raise line.error(field.offset, f"{name} is given twice")
            fields[name] = field
        if rest.strip(_FILLER):
            others.append(line._replace(text=rest))
    return others, fields


def refuse_stray_field(line: Line, *, title: bool) -> None:
    """Explain a name=value that `take_fields` has left. In a title, only one that looks like a slip for a field."""
    for found in _NAME.finditer(line.text):
        name = found[1].lower()
        if found[2] == ":" and (title or name not in _VALUES):
            continue
        if name in _VALUES:
            raise _bad_value(line, name, found.end())
        if (
            not title
            or name.startswith("score")
            or get_close_matches(name, _VALUES.keys() - {"size", "shifted"}, cutoff=0.7)
        ):
            raise line.error(found.start(), f"{quoted(found[1])} is not one of the fields {', '.join(_VALUES)}")


def _bad_value(line: Line, name: str, offset: int) -> NotationError:
    value = re.split("(?<![,;]) ", line.text[offset:])[0].rstrip()
    cause = f"it is {_VALUES[name][1]}"
    if name in COUNTED:
        for letter, item in zip(PLAYER_LETTERS, re.split(_COMMA, value.strip("\"'")), strict=False):
            if not re.fullmatch(NUMBER, item):
                found = f"not {quoted(item)}" if item else "not blank"
                cause = f"{letter}'s {COUNTED[name]} must be a whole number from 0 up, {found}"
                break
    message = f"{name} cannot be {quoted(value)}: {cause}"
    # In a text of one line, the field's name says where it is better than a column does.
    return NotationError(message) if line.is_alone else line.error(offset, message)


def _scan(line: Line, signs: str) -> tuple[str, list[tuple[str, Field]]]:
    rest, fields = line.text, []
    for found in _NAME.finditer(line.text):
        name = found[1].lower()
        if found[2] in signs and name in _FIELD and (value := _FIELD[name].match(line.text, found.end())):
            fields.append((name, Field(value[1].lower(), line, found.start())))
            rest = rest[: found.start()] + " " * (value.end() - found.start()) + rest[value.end() :]
    return rest, fields
