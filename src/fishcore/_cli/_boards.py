"""The POSITION argument: a position or a game, as text, a file or - for standard input, and the flags for "what if"."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, TypeVar

import click

from fishcore._cli._options import kept, kept_option, together
from fishcore._cli._output import warn
from fishcore._game.notation import read_board
from fishcore._game.notation.elements import Fault
from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError, NotationError, quoted, reworded
from fishcore._util.reading import as_stream, open_text
from fishcore._util.text import count

Game = TypeVar("Game")

_HEAD = 1 << 16  # characters, more than any position has
_SIGN_OF_A_GAME = re.compile("(?i)moves|fishcore|<protocol")  # without one, the readers of games need not be loaded


what_if_options = together(  # `read_position` applies their values
    kept_option("--game", metavar="N", type=click.IntRange(min=1), help="Take the Nth game of a file with several."),
    kept_option("--after", metavar="N", type=click.IntRange(min=0), help="Take a game after N moves, not at its end."),
    kept_option("--play", metavar="MOVES", multiple=True, help="Play these moves first, as in 'c3-f3 d4-e4'."),
)
# Several words, so that the text works without quotes too.
position_argument = together(click.argument("words", metavar="POSITION", nargs=-1, required=True), what_if_options)


def read_position(*words: str) -> Position:
    """Also tells the user, on standard error, of anything doubtful about the board."""
    positions = _positions_in(" ".join(words))
    after, last = kept("after"), len(positions) - 1
    if after is not None and after > last:
        raise ArgumentError(f"--after is {after}, but the game has {count(last, 'move')}")
    position = positions[last if after is None else after]
    if moves := kept("play"):
        from fishcore._records.parsing import after_moves

        try:
            return after_moves(position, " ".join(moves))
        except Fault as fault:
            raise fault.kind(f"--play: {fault}") from None
    return position


def nth_game(games: Iterable[Game], wanted: int) -> Game:
    found = 0
    for found, game in enumerate(games, 1):
        if found == wanted:
            return game
    raise ArgumentError(f"--game is {wanted}, but there {'is' if found == 1 else 'are'} {count(found, 'game')}")


def only_game(games: Iterator[Game], wanted: int | None, name: str) -> Game:
    game = nth_game(games, wanted or 1)
    if wanted is None and next(games, None):
        raise ArgumentError(f"{name} holds several games: choose one with --game N")
    return game


def _positions_in(argument: str) -> tuple[Position, ...]:
    """Those of a game from its start, or a single one."""
    if argument == "-":
        return _read(sys.stdin.buffer, "standard input")
    # Unlike Path.exists, this takes a name that is too long for a file calmly.
    if os.path.exists(argument):  # noqa: PTH110
        with Path(argument).open("rb") as file:
            return _read(file, argument)
    if _SIGN_OF_A_GAME.search(argument) and re.search('[\n:="]', argument):
        return _read(as_stream(argument), "the text")
    # Too few rows for a board or a word for a row, and letters that no cell has: a mistyped file name.
    like_a_path = argument.count("/") < 7 or re.match("[^#]*/[a-zA-Z]{3}[^/#]*/", argument)
    if like_a_path and not re.search("[\n=]", argument) and re.search("[e-zE-Z]", argument):
        raise NotationError(f"{quoted(argument)} is neither a file nor a position's text")
    return _board(argument)


def _read(file: IO[bytes], name: str) -> tuple[Position, ...]:
    with reworded(name):
        head = (text := open_text(file)).read(_HEAD)
    if not _SIGN_OF_A_GAME.search(head):
        return _board(head)
    from fishcore._records.formats import is_game, read_chunks
    from fishcore._records.game import start_warnings
    from fishcore._records.source import text_chunks

    if not is_game(head):
        return _board(head)
    record = only_game(read_chunks(chain([head], text_chunks(text)), name), kept("game"), name)
    for note in start_warnings(record):
        warn(note)
    return record.positions


def _board(text: str) -> tuple[Position]:
    state, notes = read_board(text)
    for note in notes:
        warn(note)
    return nth_game([(Position(state),)], kept("game") or 1)
