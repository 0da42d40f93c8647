"""A file that grows a row at a time, so that a run that was killed can be taken up. A name in .gz is gzipped."""

import gzip
import json
import math
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, BinaryIO

from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import StrPath, open_to_write, try_lock
from fishcore._util.reading import GZIP_MARK
from fishcore._util.writing import atomic_writer, is_zipped

_LONGEST_LINE = 1 << 20
_ZIP_SECONDS = 1  # rows that come more quickly are zipped together, since one by itself hardly shrinks


class LineWriter:
    """Adds whole lines to a stream. Gzip allows a file to be a series of zipped parts."""

    def __init__(self, stream: BinaryIO, zipped: bool) -> None:
        self._stream, self._zipped = stream, zipped
        self._waiting: list[bytes] = []
        self._written_at = -math.inf

    def add_line(self, line: bytes) -> None:
        self._waiting.append(line)
        if not self._zipped or monotonic() > self._written_at + _ZIP_SECONDS:
            self.flush()

    def flush(self) -> None:
        if data := b"".join(self._waiting):
            self._waiting, self._written_at = [], monotonic()
            self._stream.write(gzip.compress(data) if self._zipped else data)
            self._stream.flush()


class JsonLines(LineWriter):
    """Read the earlier run's `lines`, `replace` the file by those to keep, and then add to it.

    A second `run`, such as "match", is refused until this one ends, however that happens.
    """

    def __init__(self, path: StrPath, run: str) -> None:
        self._path, self._run = path, run
        self.line_number = 0
        self.torn = b""  # a last line that a kill has cut short
        self._open()

    def lines(self, start: bytes = b"") -> Iterator[bytes]:
        """The whole lines. One that stops short is left out if it begins as ours do, with `start`."""
        self.line_number, text = 0, self._from_start()
        try:
            while line := text.readline(_LONGEST_LINE):
                self.line_number += 1
                if line.endswith(b"\n"):
                    if line.strip() or not start:  # a table may have a blank line in a cell
                        yield line
                    continue
                self.torn = line.rstrip(b"\0").strip()  # a crash of the machine can leave zeros
                rest = iter(lambda: text.read(_LONGEST_LINE), b"")
                if not self.torn.startswith(start[: len(self.torn)]) or any(block.strip(b"\0") for block in rest):
                    raise NotationError("the line is too long, or is no row")
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            if self._stream.read(1):
                raise NotationError(f"the gzip data is damaged ({error})") from None

    def first_line(self) -> bytes:
        """As far as it goes."""
        return next(self.lines(), b"") or self.torn

    def replace(self, lines: Iterable[bytes]) -> None:
        """Atomically. `lines` may be reading this file."""
        with atomic_writer(self._path) as stream:
            stream.writelines(lines)
            self._stream.close()  # Windows does not replace an open file
        self._open()

    def close(self) -> None:
        if not self._stream.closed:
            with self._stream:
                self.flush()
                os.fsync(self._stream.fileno())

    def _open(self) -> None:
        stream = open_to_write(self._path, "a+")
        if not try_lock(stream.fileno()):
            stream.close()
            raise ArgumentError(f"another {self._run} is writing to {os.fspath(self._path)}")
        super().__init__(stream, is_zipped(self._path))

    def _from_start(self) -> BinaryIO | gzip.GzipFile:
        self._stream.seek(0)
        is_gzip = GZIP_MARK.startswith(self._stream.read(len(GZIP_MARK)))  # whatever its name says
        self._stream.seek(0)
        return gzip.GzipFile(fileobj=self._stream, mode="rb") if is_gzip else self._stream


def json_line(row: Mapping[str, Any]) -> bytes:
    return json.dumps(row).encode() + b"\n"


def parse_row(line: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(line.decode("utf-8-sig") if isinstance(line, bytes) else line), dict):
            return found
    raise NotationError("the line is damaged or cut short: it is not a JSON object")
