"""Users' files as text, however an editor, a spreadsheet or gzip has saved them."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable
from typing import IO, Any, TextIO

from fishcore._util.errors import NotationError

GZIP_MARK = b"\x1f\x8b"


def _as_windows(bad: Any) -> tuple[str, int]:
    """Bytes that are not Unicode were saved on Windows. Libraries that guess code pages misread some valid UTF-8."""
    return bad.object[bad.start : bad.end].decode("cp1252", "replace"), bad.end


codecs.register_error("fishcore", _as_windows)


def open_text(stream: IO[bytes]) -> TextIO:
    """The text of a stream, gzipped or not, with line feeds for line ends. This and reading raise NotationError."""
    data = io.BufferedReader(_Arriving(stream.read1))  # type: ignore[attr-defined]
    if data.peek().startswith(GZIP_MARK):
        data = io.BufferedReader(_Arriving(gzip.GzipFile(fileobj=data, mode="rb").read1))
    encoding = json.detect_encoding(head := data.peek())
    if head.startswith(b"PK\3\4"):
        raise NotationError("this is a binary file, a zip archive: unpack it first")
    if 100 * len(re.findall("[\0-\b]", head.decode(encoding, "replace"))) > len(head):
        raise NotationError("this is a binary file, not text")
    return io.TextIOWrapper(data, encoding, "fishcore")


def read_text(stream: IO[bytes], most: int, too_long: str) -> str:
    """All the text of a small file. More than `most` characters are refused with the message `too_long`."""
    if len(text := open_text(stream).read(most + 1)) > most:
        raise NotationError(too_long)
    return text


class _Arriving(io.RawIOBase):
    """Gives as much as has arrived. Closing it leaves the caller's stream open."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        try:
            return io.BytesIO(self._read(len(buffer))).readinto(buffer)
        except EOFError:
            raise NotationError("the file is truncated: its gzip data stops short") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise NotationError(f"the gzip data is damaged ({error})") from None
