"""Reads a position in any form, and says where a fault lies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from fishcore import _core
from fishcore._game.cells import CELL_NAMES, FULL_SIZE, PLAYER_LETTERS, Size
from fishcore._game.layout import build_state, checked_size, padding
from fishcore._game.notation.fields import BLANK, NUMBER, Field, take_fields
from fishcore._game.notation.lines import lines_of
from fishcore._game.notation.rows import Row, check_alignment, find_rows, shows_shift
from fishcore._game.notation.states import without_xml
from fishcore._util.errors import (
    ImpossiblePositionError,
    NotationError,
    WrongTypeError,
    quoted,
    reworded,
)

MAX_TEXT = 4096
_WATER = ".-0"


class TypedBoard(NamedTuple):
    """A board as it was typed, which the rules may yet change or refuse."""

    fish: list[int]
    penguins: list[int]
    size: Size
    fields: dict[str, str]
    notes: list[str]
    places: dict[str, str]  # where each cell and field stands in the text

    @property
    def is_ours(self) -> bool:
        """Whether it has just the fields that fishcore writes."""
        return self.fields.keys() - {"size"} == {"turn", "place", "fish", "floes", "rules"}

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
    size = FULL_SIZE
    if given := fields.get("size"):
        with reworded(given.line.place(given.offset), NotationError):
            size = checked_size(given.value)
    rows, notes = find_rows(lines, size)
    values = {name: field.value for name, field in fields.items()}
    if values.get("shifted") == "odd":
        rows = _without_padding(rows, size, fields["shifted"])
    ends = (row.line.place(row.cells[min(size[1], len(row.cells) - 1)].start) for row in rows)
    with _located({f"row {number}": end for number, end in enumerate(ends, 1)}):
        starts = padding([len(row.cells) for row in rows], size)
    board = TypedBoard([0] * 64, [0] * len(PLAYER_LETTERS), size, values, notes + check_alignment(rows), {})
    board.places.update({name: at.line.place(at.offset) for name, at in fields.items() if not at.line.is_alone})
    for number, (row, start) in enumerate(zip(rows, starts, strict=True)):
        for cell, typed in enumerate(row.cells, 8 * number + start):
            board.places[CELL_NAMES[cell]] = row.line.place(typed.start)
            board.fish[cell] = 0 if typed.text in _WATER else int(typed.text[-1])
            if len(typed.text) == 2:
                board.penguins[PLAYER_LETTERS.index(typed.text[0].upper())] |= 1 << cell
    _check_padding(board, rows)
    return board


def _without_padding(rows: list[Row], size: Size, shifted: Field) -> list[Row]:
    """Under shifted=odd the rows 1, 3, 5 and 7 have seven cells, and an eighth only fills the grid."""
    if size != FULL_SIZE:
        raise shifted.line.error(shifted.offset, "shifted=odd is for the box's rows of seven and eight, not for a size")
    for row in rows[::2]:
        if len(row.cells) == 8 and row.cells[7].text not in _WATER:
            raise row.line.error(row.cells[7].start, "with shifted=odd, rows 1, 3, 5 and 7 end after seven cells")
    return [
        row._replace(cells=row.cells[:7]) if n % 2 == 0 and len(row.cells) == 8 else row for n, row in enumerate(rows)
    ]


def _check_padding(board: TypedBoard, rows: list[Row]) -> None:
    """Many programs start with a row of seven, and pad it on the right. In fishcore's grid that is another board."""
    stated = board.is_ours or board.fields.keys() & {"shifted", "size"} or board.fields.get("rules") == "sc2023"
    if stated or any(len(row.cells) != 8 for row in rows) or any(board.fish[7::16]):
        return
    advice = "rows 1, 3, 5 and 7 are rows of seven, padded on the right: add shifted=odd to say so"
    pad, one_line = rows[0].cells[7], rows[0].line == rows[1].line
    if one_line and pad.text == "." and board.fish.count(0) > 4:
        return  # fishcore's own notation, in which any shape may have been stored
    if any(board.fish[::16]) and any(board.fish[15::16]):
        raise rows[0].line.error(pad.start, f"the grid fits the box only if {advice}")
    if not one_line and not shows_shift(rows):
        board.notes.append(f"the even rows were taken to lie half a cell to the right; perhaps {advice}")


@contextmanager
def _located(places: dict[str, str]) -> Iterator[None]:
    """The rules begin a refusal with the row, cell or field at fault. This adds where that was typed."""
    try:
        yield
    except ImpossiblePositionError as error:
        place = places.get(re.split(r"(?<!^row)\W", str(error))[0])
        raise ImpossiblePositionError(f"{place}: {error}" if place else str(error)) from None
