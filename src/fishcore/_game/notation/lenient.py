"""Reads a position in any form, and says where a fault lies."""

import re
from typing import NamedTuple

from fishcore import _core
from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS
from fishcore._game.layout import build_state, padding
from fishcore._game.notation.fields import Field, take_fields
from fishcore._game.notation.lines import lines_of
from fishcore._game.notation.rows import Row, check_alignment, find_rows
from fishcore._util.errors import ImpossiblePositionError, NotationError, WrongTypeError, quoted

MAX_TEXT = 4096


class ParsedBoard(NamedTuple):
    """What was typed, beside the position that the rules made of it."""

    state: _core.Position
    fish: list[int]
    penguins: list[int]
    fields: dict[str, str]
    notes: list[str]


def parse_lenient(text: str) -> ParsedBoard:
    if not isinstance(text, str):
        raise WrongTypeError(f"a position's text must be a str, not {quoted(text)}")
    if len(text) > MAX_TEXT or len(text.encode(errors="replace")) > MAX_TEXT:
        raise NotationError("a position's text is at most 4 KiB")
    if not text.strip():
        raise NotationError("the position's text is empty")
    lines, fields = take_fields(lines_of(text))
    rows, notes = find_rows(lines)
    values = {name: field.value for name, field in fields.items()}
    starts: list[int] = []
    try:
        starts = padding([len(row.cells) for row in rows])
        notes += check_alignment(rows)
        fish, penguins = _grid(rows, starts)
        return ParsedBoard(_state(fish, penguins, values), fish, penguins, values, notes)
    except ImpossiblePositionError as error:
        place = _places(rows, starts, fields).get(re.split(r"(?<!^row)\W", str(error))[0])
        raise ImpossiblePositionError(f"{place}: {error}" if place else str(error)) from None


def _grid(rows: list[Row], starts: list[int]) -> tuple[list[int], list[int]]:
    fish, penguins = [0] * 64, [0] * len(PLAYER_LETTERS)
    for number, (row, start) in enumerate(zip(rows, starts, strict=True)):
        for cell, (text, *_) in enumerate(row.cells, 8 * number + start):
            fish[cell] = 0 if text in ".-" else int(text[-1])
            if len(text) == 2:
                penguins[PLAYER_LETTERS.index(text[0].upper())] |= 1 << cell
    return fish, penguins


def _state(fish: list[int], penguins: list[int], values: dict[str, str]) -> _core.Position:
    def numbers(name: str) -> list[int] | None:
        return list(map(int, re.findall("[0-9]+", values[name]))) if name in values else None

    return build_state(
        fish,
        penguins,
        players=int(values["players"]) if "players" in values else None,
        hand=numbers("place"),
        taken_fish=numbers("fish"),
        taken_floes=numbers("floes"),
        turn=PLAYER_LETTERS.index(values.get("turn", "a").upper()),
        rules=values.get("rules", "classic"),
    )


def _places(rows: list[Row], starts: list[int], fields: dict[str, Field]) -> dict[str, str]:
    """Where each row, cell and field was typed. The rules begin their refusals with the one at fault."""
    places = {name: field.line.place(field.offset) for name, field in fields.items()}
    for number, row in enumerate(rows, 1):
        places[f"row {number}"] = row.line.place(row.cells[min(8, len(row.cells) - 1)].start)
    for number, (row, start) in enumerate(zip(rows, starts, strict=False)):
        for cell, typed in enumerate(row.cells, 8 * number + start):
            places[CELL_NAMES[cell]] = row.line.place(typed.start)
    return places
