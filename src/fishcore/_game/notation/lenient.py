"""Reads a position in any form, and says where a fault lies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from fishcore import _core
from fishcore._game.cells import CELL_NAMES, FULL_SIZE, PLAYER_LETTERS, Size
from fishcore._game.layout import build_state, padding, parse_size
from fishcore._game.notation.fields import BLANK, NUMBER, Field, take_fields
from fishcore._game.notation.lines import lines_of
from fishcore._game.notation.rows import Row, check_alignment, find_rows
from fishcore._game.notation.states import without_xml
from fishcore._util.errors import ArgumentError, ImpossiblePositionError, NotationError, WrongTypeError, quoted

MAX_TEXT = 4096


class TypedBoard(NamedTuple):
    """A board as it was typed, which the rules may yet change or refuse."""

    fish: list[int]
    penguins: list[int]
    size: Size
    fields: dict[str, str]
    notes: list[str]
    places: dict[str, str]  # where each cell and field stands in the text

    def numbers(self, name: str) -> list[int | None] | None:
        """A field's number for each player, with None for a blank."""
        if name not in self.fields:
            return None
        return [None if item == BLANK else int(item) for item in re.findall(NUMBER, self.fields[name])]

    def settled(self) -> _core.Position:
        hand, fish, floes = (
            None if numbers is None else [number or 0 for number in numbers]
            for numbers in map(self.numbers, ("place", "fish", "floes"))
        )
        with _located(self.places):
            return build_state(
                self.fish,
                self.penguins,
                players=int(self.fields["players"]) if "players" in self.fields else None,
                hand=hand,
                taken_fish=fish,
                taken_floes=floes,
                turn=PLAYER_LETTERS.index(self.fields.get("turn", "a").upper()),
                rules=self.fields.get("rules", "classic"),
                size=self.size,
            )


def read_layout(text: str) -> TypedBoard:
    if not isinstance(text, str):
        raise WrongTypeError(f"a position's text must be a str, not {quoted(text)}")
    text = without_xml(text)
    if len(text) > MAX_TEXT or len(text.encode(errors="replace")) > MAX_TEXT:
        raise NotationError("a position's text is at most 4 KiB")
    if not text.strip():
        raise NotationError("the position's text is empty")
    lines, fields = take_fields(lines_of(text))
    size = _size(fields.get("size"))
    rows, notes = find_rows(lines, size)
    ends = (row.line.place(row.cells[min(size[1], len(row.cells) - 1)].start) for row in rows)
    with _located({f"row {number}": end for number, end in enumerate(ends, 1)}):
        starts = padding([len(row.cells) for row in rows], size)
    notes += check_alignment(rows)
    values = {name: field.value for name, field in fields.items()}
    return TypedBoard(*_grid(rows, starts), size, values, notes, _places(rows, starts, fields))


def _size(field: Field | None) -> Size:
    if field is None:
        return FULL_SIZE
    try:
        return parse_size(field.value)
    except ArgumentError as error:
        raise field.line.error(field.offset, str(error)) from None


@contextmanager
def _located(places: dict[str, str]) -> Iterator[None]:
    """The rules begin a refusal with the row, cell or field at fault. This adds where that was typed."""
    try:
        yield
    except ImpossiblePositionError as error:
        place = places.get(re.split(r"(?<!^row)\W", str(error))[0])
        raise ImpossiblePositionError(f"{place}: {error}" if place else str(error)) from None


def _grid(rows: list[Row], starts: list[int]) -> tuple[list[int], list[int]]:
    fish, penguins = [0] * 64, [0] * len(PLAYER_LETTERS)
    for number, (row, start) in enumerate(zip(rows, starts, strict=True)):
        for cell, (text, *_) in enumerate(row.cells, 8 * number + start):
            fish[cell] = 0 if text in ".-" else int(text[-1])
            if len(text) == 2:
                penguins[PLAYER_LETTERS.index(text[0].upper())] |= 1 << cell
    return fish, penguins


def _places(rows: list[Row], starts: list[int], fields: dict[str, Field]) -> dict[str, str]:
    places = {name: field.line.place(field.offset) for name, field in fields.items() if not field.line.is_alone}
    for number, (row, start) in enumerate(zip(rows, starts, strict=True)):
        for cell, typed in enumerate(row.cells, 8 * number + start):
            places[CELL_NAMES[cell]] = row.line.place(typed.start)
    return places
