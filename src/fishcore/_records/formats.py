"""Choosing the reader by what a text holds."""

import re
from collections.abc import Iterator
from itertools import chain

from fishcore._game.notation.elements import Fault
from fishcore._game.notation.states import LONE_STATE
from fishcore._records.game import Game
from fishcore._records.matches import RESULTS, match_games
from fishcore._records.parsing import HEADER, moves_label, saved_games, typed_game
from fishcore._records.replays import replayed_games
from fishcore._util.files import printable

_XML = re.compile(r"\s*<[?!A-Za-z]")
_TAG = re.compile(r'\s*\[\w*(?:\s*"|\s*$)')


def read_chunks(chunks: Iterator[str], name: str) -> Iterator[Game]:
    number = 0
    try:
        games = _games(chunks)
        number = 1
        for record in games:
            yield record
            number += 1
    except Fault as fault:
        place = [name, *([f"game {number}"] if number else []), *([f"line {fault.line}"] if fault.line else [])]
        raise fault.kind(printable(f"{', '.join(place)}: {fault}")) from None


def is_game(head: str) -> bool:
    """Whether a text that begins like this is for `read_stream`, and not a position."""
    label = moves_label(head)
    typed = label is not None and re.search("[0-9][^#]*[0-9]", head[: label[0]])  # a board's title may say "Moves: 9"
    return bool(typed or _is_replay(head) or RESULTS.match(head) or HEADER.search(head))


def _is_replay(head: str) -> bool:
    return bool(_XML.match(head)) and not LONE_STATE.match(head)


def _games(chunks: Iterator[str]) -> Iterator[Game]:
    head = next(chunks)
    chunks = chain([head], chunks)
    if _is_replay(head):
        return replayed_games(chunks)
    if RESULTS.match(head):
        return match_games(chunks)
    if _TAG.match(head) or HEADER.search(head):
        return saved_games(chunks)
    return typed_game(chunks)
