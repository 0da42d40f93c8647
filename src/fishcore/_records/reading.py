"""Opening a file or folder of games."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from fishcore._records.formats import read_chunks
from fishcore._records.matches import RESULTS
from fishcore._records.parsing import HEADER
from fishcore._records.record import Record
from fishcore._records.source import text_chunks
from fishcore._util.errors import NotationError, reworded
from fishcore._util.files import StrPath, checked_path, printable
from fishcore._util.reading import open_text

_SUFFIXES = (".fish", ".fish.gz", ".xml", ".xml.gz")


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
    with reworded(printable(name)):
        text = open_text(stream)
    yield from map(Record._copy_of, read_chunks(text_chunks(text), name))


def game_files(path: Path) -> list[Path]:
    """A file itself, or the files of games in and below a folder, in the order of their names."""
    if not path.is_dir():
        return [path]
    files = []
    for folder, folders, names in os.walk(path, onerror=_raise):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    files = sorted(filter(Path.is_file, files))
    files = [file for file in files if file.name.lower().endswith(_SUFFIXES) or begins_with(file, HEADER, RESULTS)]
    if not files:
        raise NotationError(printable(f"{path}: the folder holds no games (files ending in {', '.join(_SUFFIXES)})"))
    return files


def _raise(error: OSError) -> None:
    raise error


def begins_with(file: Path, *marks: re.Pattern[str]) -> bool:
    with file.open("rb") as stream, suppress(NotationError):
        head = open_text(stream).read(1 << 16).lstrip()
        return any(mark.match(head) for mark in marks)
    return False
