"""The POSITION argument: its text, a file, or - for standard input."""

import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

import click

from fishcore._cli._output import warn
from fishcore._game.notation import MAX_TEXT, read_board
from fishcore._game.position import Position
from fishcore._util.errors import NotationError, quoted
from fishcore._util.reading import read_text

_RECORD = re.compile(r'\s*\[Fishcore "')

# Several words, so that the text works without quotes too.
position_argument = click.argument("words", metavar="POSITION", nargs=-1, required=True)


def read_position(*words: str) -> Position:
    """Also tells the user, on standard error, of anything doubtful about the board."""
    state, notes = read_board(_text_of(" ".join(words)))
    for note in notes:
        warn(note)
    return Position(state)


def _text_of(argument: str) -> str:
    if argument == "-":
        return _read(sys.stdin.buffer, "standard input")
    # Unlike Path.exists, this takes a name that is too long for a file calmly.
    if os.path.exists(argument):  # noqa: PTH110
        with Path(argument).open("rb") as file:
            return _read(file, argument)
    # Too few rows for a board or a word for a row, and letters that no cell has: a mistyped file name.
    like_a_path = argument.count("/") < 7 or re.match("[^#]*/[a-zA-Z]{3}[^/#]*/", argument)
    if like_a_path and not re.search("[\n=]", argument) and re.search("[e-zE-Z]", argument):
        raise NotationError(f"{quoted(argument)} is neither a file nor a position's text")
    return argument


def _read(file: BinaryIO, name: str) -> str:
    try:
        text = read_text(file, MAX_TEXT, "this is too long: a position's text is at most 4 KiB")
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None
    if _RECORD.match(text):
        raise NotationError(f"{name} holds a game, not a position: give it to fishcore review, or to play --resume")
    return text
