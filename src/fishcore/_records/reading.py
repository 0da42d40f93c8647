"""Opening a file or folder of games, and choosing the reader by what a file holds."""

import io
import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

from fishcore._game.notation.elements import Fault
from fishcore._game.notation.states import LONE_STATE
from fishcore._records.matches import RESULTS, match_games
from fishcore._records.parsing import HEADER, moves_label, saved_games, typed_game
from fishcore._records.record import Record
from fishcore._records.replays import replayed_games
from fishcore._records.source import text_chunks
from fishcore._util.errors import NotationError, WrongTypeError, quoted
from fishcore._util.files import StrPath, checked_path, printable
from fishcore._util.reading import open_text

_SUFFIXES = (".fish", ".fish.gz", ".xml", ".xml.gz")
_XML = re.compile(r"\s*<[?!A-Za-z]")
_TAG = re.compile(r'\s*\[\w*(?:\s*"|\s*$)')


def read_records(path: StrPath) -> Iterator[Record]:
    """Yield the games in a file, one at a time, or those of all the files of games in a folder.

    A file holds saved records, a typed board with its moves, or Software-Challenge 2023 replays, and may be gzipped.
    What cannot be read raises a ValueError that names the file, the game, the line and the cause.
    """
    for file in game_files(checked_path(path)):
        with file.open("rb") as stream:
            yield from read_stream(stream, str(file))


def read_stream(stream: IO[bytes], name: str) -> Iterator[Record]:
    """Yield the games in a binary stream, at least one; `name` stands for it in messages."""
    return read_chunks(text_chunks(open_text(stream)), name)


def read_chunks(chunks: Iterator[str], name: str) -> Iterator[Record]:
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


def parse_record(text: str) -> Record:
    if not isinstance(text, str):
        raise WrongTypeError(f"a game's text must be a str, not {quoted(text)}: read a file with read_records")
    first, *others = islice(read_stream(io.BytesIO(text.encode(errors="surrogatepass")), "the text"), 2)
    if others:
        raise NotationError("the text holds more than one game: use read_records")
    return first


def game_files(path: Path) -> list[Path]:
    """A file itself, or the files of games in and below a folder, in the order of their names."""
    if not path.is_dir():
        return [path]
    files = []
    for folder, folders, names in os.walk(path, onerror=_raise):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    files = sorted(file for file in files if file.is_file() and _holds_games(file))
    if not files:
        raise NotationError(printable(f"{path}: the folder holds no games (files ending in {', '.join(_SUFFIXES)})"))
    return files


def _raise(error: OSError) -> None:
    raise error


def _holds_games(file: Path) -> bool:
    return file.name.lower().endswith(_SUFFIXES) or _begins_with(file, HEADER, RESULTS)


def holds_records(file: Path) -> bool:
    """Whether saving a game over this file would keep its format."""
    return file.is_file() and _begins_with(file, HEADER)


def _begins_with(file: Path, *marks: re.Pattern[str]) -> bool:
    with file.open("rb") as stream:
        try:
            head = next(text_chunks(open_text(stream))).lstrip()
        except Fault:
            return False
    return any(mark.match(head) for mark in marks)


def is_game(head: str) -> bool:
    """Whether a text that begins like this is for `read_stream`, and not a position."""
    label = moves_label(head)
    typed = label is not None and re.search("[0-9][^#]*[0-9]", head[: label[0]])  # a board's title may say "Moves: 9"
    return bool(typed or _is_replay(head) or RESULTS.match(head) or HEADER.search(head))


def _is_replay(head: str) -> bool:
    return bool(_XML.match(head)) and not LONE_STATE.match(head)


def _games(chunks: Iterator[str]) -> Iterator[Record]:
    head = next(chunks)
    chunks = chain([head], chunks)
    if _is_replay(head):
        return replayed_games(chunks)
    if RESULTS.match(head):
        return match_games(chunks)
    if _TAG.match(head) or HEADER.search(head):
        return saved_games(chunks)
    return typed_game(chunks)
