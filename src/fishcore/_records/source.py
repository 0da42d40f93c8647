"""A file of games as a stream of text: unzipped, decoded, and cut into pieces of bounded size."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from fishcore._game.notation.elements import Fault
from fishcore._util.errors import NotationError

MAX_GAME_BYTES = 16 << 20
TOO_BIG = "a single game or message is over the limit of 16 MiB"
_CHUNK = 1 << 16
_LONGEST_MARK = 256  # of the marks that `pieces` cuts at


def text_chunks(text: IO[str]) -> Iterator[str]:
    """At least one."""
    try:
        yield text.read(_CHUNK)
        yield from iter(lambda: text.read(_CHUNK), "")
    except NotationError as error:
        raise Fault(str(error)) from None


def pieces(chunks: Iterable[str], mark: re.Pattern[str]) -> Iterator[str]:
    """The text cut after each `mark`. An oversized piece is refused before any time is spent on parsing it."""
    held: list[str] = []
    size, tail = 0, ""
    for chunk in chunks:
        text, start = tail + chunk, 0
        for found in mark.finditer(text):
            held.append(text[start : found.end()])
            _check_size(size + len(held[-1].encode()) - len(found[0]))
            piece, held, size, start = "".join(held), [], 0, found.end()
            yield piece
        keep = max(start, len(text) - _LONGEST_MARK)  # a mark may lie across two chunks
        held.append(text[start:keep])
        size, tail = size + len(held[-1].encode()), text[keep:]
        _check_size(size)
    _check_size(size + len(tail.encode()))
    yield "".join(held) + tail


def _check_size(size: int) -> None:
    if size > MAX_GAME_BYTES:
        raise Fault(TOO_BIG)
