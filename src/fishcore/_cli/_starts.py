"""The file of `fishcore arena --starts`: a position on each line, or typed boards with blank lines between them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import click

from fishcore._cli._batch_input import Reader
from fishcore._cli._output import warn
from fishcore._game.notation import read_board
from fishcore._game.position import Position
from fishcore._records.formats import is_game, read_chunks
from fishcore._records.game import start_warnings
from fishcore._util.errors import FishcoreError, NotationError, reworded
from fishcore._util.reading import as_stream, read_text

_MOST_TEXT = 32 << 20
_HEAD = 1 << 16
_MOST_NOTES = 5  # a file that earns one note usually earns it for every position
_BLANK = re.compile(r"[\s,;]*")  # as a spreadsheet saves an empty row
_TITLE = re.compile(r"(?!.*=).*[^\W\da-dA-D]")  # no field, and a letter that no cell has

Board = tuple[Position, list[str]]  # with its notes


def read_starts(name: str) -> list[Position]:
    """Saved games give the positions at their ends, and a table those of its column `position`."""
    shown = "standard input" if name == "-" else name
    with reworded(shown):
        with click.open_file(name, "rb") as file:
            text = read_text(file, _MOST_TEXT, "a file of starts is at most 32 MiB")
        boards = [] if is_game(text[:_HEAD]) else list(_boards(text))
    if is_game(text[:_HEAD]):
        boards = [(game.position, start_warnings(game)) for game in read_chunks(iter([text]), shown)]
    if not boards:
        raise NotationError(f"{shown}: it holds no position")
    notes = [f"start {number}: {note}" for number, (_, notes) in enumerate(boards, 1) for note in notes]
    for note in notes[:_MOST_NOTES] + ["further notes are not shown"] * (len(notes) > _MOST_NOTES):
        warn(note)
    return [position for position, _ in boards]


def _boards(text: str) -> Iterator[Board]:
    with suppress(FishcoreError):
        yield _board(text, 1)
        return
    if (table := Reader(as_stream(text), "the table")).headings:
        for number, cells in table.numbered_cells():
            if isinstance(cells, NotationError):
                raise NotationError(f"line {number}: {cells}")
            yield _board(cells[table.column], number)
        return
    numbered = enumerate(text.split("\n"), 1)
    is_first = True
    for is_blank, group in groupby(numbered, lambda line: bool(_BLANK.fullmatch(line[1]))):
        lines = list(group)
        content = [(number, line) for number, line in lines if not line.lstrip().startswith("#")]
        if is_blank or not content:
            continue
        is_listed = [_is_one_line(line) for _, line in content]
        if is_first and not is_listed[0] and (len(content) == 1 or is_listed[1]) and _TITLE.match(content[0][1]):
            del content[0], is_listed[0]  # a title
        is_first = False
        if content and sum(is_listed) <= 1:
            yield _board("\n".join(line for _, line in lines), lines[0][0])
        else:
            yield from (_board(line, number) for number, line in content)


def _is_one_line(line: str) -> bool:
    """Whether it has a whole board's rows, which a date has not."""
    return line.count("/") > 2 or ("/" in line and "size" in line.lower())


def _board(text: str, first_line: int) -> Board:
    try:
        position = Position.parse(text)
        return position, [] if str(position) == text.strip() else read_board(text)[1]
    except FishcoreError as error:
        found = re.match("line ([0-9]+)", str(error))
        cause = str(error)[found.end() :] if found else f": {error}"
        raise type(error)(f"line {first_line + (int(found[1]) - 1 if found else 0)}{cause}") from None
