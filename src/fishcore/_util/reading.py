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
# XML names its code page. Unicode and the Western ones are read anyway, also where an editor has left a stale name.
_CODE_PAGE = re.compile(rb"""(?i)\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf|ucs|us-|iso-8859-1\b|\w+-?1252)([\w.-]+)""")


def _as_windows(bad: Any) -> tuple[str, int]:
    """Bytes that are not Unicode were saved on Windows. Libraries that guess code pages misread some valid UTF-8."""
    return bad.object[bad.start : bad.end].decode("cp1252", "replace"), bad.end


codecs.register_error("fishcore", _as_windows)


def open_text(stream: IO[bytes]) -> TextIO:
    """The text of a stream, gzipped or not, with line feeds for line ends. This and reading raise NotationError."""
    data = io.BufferedReader(_Arriving(stream.read1))  # type: ignore[attr-defined]
    if data.peek().startswith(GZIP_MARK):
        data = io.BufferedReader(_Arriving(gzip.GzipFile(fileobj=data, mode="rb").read1))
    named = _CODE_PAGE.match(head := data.peek())
    encoding = named[1].decode() if named else json.detect_encoding(head)
    if head.startswith(b"PK\3\4"):
        raise NotationError("this is a binary file, a zip archive: unpack it first")
    try:
        if 100 * len(re.findall("[\0-\b]", head.decode(encoding, "fishcore"))) > len(head):
            raise NotationError("this is a binary file, not text")
    except (LookupError, UnicodeError):
        raise NotationError(f"the encoding {encoding:.30} is not supported: save the file as UTF-8") from None
    return io.TextIOWrapper(data, encoding, "fishcore")


def as_stream(text: str) -> IO[bytes]:
    """For `open_text`. The byte-order mark overrules any code page that the text names."""
    return io.BytesIO(text.removeprefix("\ufeff").encode("utf-8-sig", "surrogatepass"))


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
