"""A file that grows a row at a time, so that a run that was killed can be taken up. A name in .gz is gzipped."""

import gzip
import json
import math
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, suppress
from time import monotonic
from typing import Any, BinaryIO

from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import StrPath, open_to_write, try_lock
from fishcore._util.reading import GZIP_MARK
from fishcore._util.writing import atomic_writer, is_zipped, refuse_protected

_LONGEST_LINE = 1 << 20
_ZIP_SECONDS = 1  # rows that come more quickly are zipped together, since one by itself hardly shrinks


class LineWriter:
    """Adds whole lines to a stream. Gzip allows a file to be a series of zipped parts."""

    def __init__(self, stream: BinaryIO, zipped: bool) -> None:
        self._stream, self._zipped = stream, zipped
        self._waiting: list[bytes] = []
        self._written_at = -math.inf

    def add(self, row: Mapping[str, Any]) -> None:
        self.add_line(json_line(row))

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
    """Read the earlier run's `rows` to their end, `mend` or `replace` the file, and then `add` to it."""

    def __init__(self, path: StrPath, run: str) -> None:
        self._path, self._run = path, run
        self.line_number = 0
        self.torn: bytes | None = None  # the start of a last line that a kill has cut short
        self._end = 0
        self._open()

    def rows(self) -> Iterator[dict[str, Any]]:
        return map(parse_row, self.lines())

    def lines(self) -> Iterator[bytes]:
        """The whole lines from the start, except blank ones."""
        self.line_number, self.torn, self._end = 0, None, 0
        text = self._from_start()
        try:
            while line := text.readline(_LONGEST_LINE):
                self.line_number += 1
                if not line.endswith(b"\n"):
                    self.torn = line.rstrip(b"\0").strip()  # a crash of the machine can leave zeros
                    if any(block.strip(b"\0") for block in iter(lambda: text.read(_LONGEST_LINE), b"")):
                        raise NotationError("a line is too long")
                elif line.strip():
                    self._end = text.tell()
                    yield line
        except EOFError:
            self.torn = b""
        except (gzip.BadGzipFile, zlib.error) as error:
            if self._stream.read(1):
                raise NotationError(f"the gzip data is damaged ({error})") from None
            self.torn = b""

    def may_begin_with(self, mark: bytes) -> bool:
        """Whether the file's text, as far as it goes, is that of `mark`."""
        with suppress(gzip.BadGzipFile, zlib.error):
            try:
                return self._from_start().read(len(mark)) in (b"", mark)
            except EOFError:
                return True
        return False

    def mend(self) -> None:
        """Drops what follows the last whole row, and zips or unzips the file if its name says so."""
        if self._zipped != is_zipped(self._path) or (self._zipped and self.torn is not None):
            self.replace(self.lines())
        elif not self._zipped and self._stream.seek(0, os.SEEK_END) > self._end:
            self._stream.truncate(self._end)

    def clear(self) -> None:
        self._stream.truncate(0)
        self._zipped = is_zipped(self._path)

    def replace(self, lines: Iterable[bytes]) -> None:
        """Atomically. `lines` may be reading this file."""
        with atomic_writer(self._path) as stream:
            for line in lines:
                stream.write(line)
            self._stream.close()  # Windows does not replace an open file
        self._open()

    def close(self) -> None:
        if not self._stream.closed:
            with self._stream:
                self.flush()
                os.fsync(self._stream.fileno())

    def _open(self) -> None:
        refuse_protected(self._path)
        stream = open_to_write(self._path, "a+")
        if not try_lock(stream.fileno()):
            stream.close()
            raise ArgumentError(f"another {self._run} is writing to {os.fspath(self._path)}")
        stream.seek(0)
        head = stream.read(len(GZIP_MARK))
        super().__init__(stream, GZIP_MARK.startswith(head) if head else is_zipped(self._path))

    def _from_start(self) -> BinaryIO | gzip.GzipFile:
        self._stream.seek(0)
        return gzip.GzipFile(fileobj=self._stream, mode="rb") if self._zipped else self._stream


def open_lines(path: StrPath, run: str) -> AbstractContextManager[JsonLines]:
    """A second `run`, such as "match", is refused until this one ends, however that happens."""
    return closing(JsonLines(path, run))


def json_line(row: Mapping[str, Any]) -> bytes:
    return json.dumps(row).encode() + b"\n"


def parse_row(line: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(line.decode("utf-8-sig") if isinstance(line, bytes) else line), dict):
            return found
    raise NotationError("the line is damaged or cut short: it is not a JSON object")
