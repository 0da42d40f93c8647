"""Users' files as text, however an editor, a spreadsheet or gzip has saved them."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any, TextIO

from fishcore._util.errors import NotationError

GZIP_MARK = b"\x1f\x8b"
_CHUNK = 1 << 16
# One name with an accent cannot tell code pages apart, so only the Western one is on offer, or the one that XML names.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NAMED_BY_XML = re.compile(rb"""\A\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf|ucs))([\w.-]{1,30})""")


def open_text(stream: IO[bytes]) -> TextIO:
    """The text of a stream, gzipped or not, with line feeds for line ends. Reading it may raise NotationError."""
    return io.TextIOWrapper(_joined(text.encode() for text in _decoded(_unzipped(stream))), "utf-8")


def read_text(stream: IO[bytes], most: int, too_long: str) -> str:
    """All the text of a small file. More than `most` characters are refused with the message `too_long`."""
    if len(text := open_text(stream).read(most + 1)) > most:
        raise NotationError(too_long)
    return text


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    head = next(chunks, b"")
    encoding, only_ascii = _encoding(head), head.isascii()
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    yield decoder.decode(head)
    for chunk in chunks:
        if only_ascii and not chunk.isascii():  # a replay, for one, names its players only at its end
            only_ascii = False
            if (shown := _encoding(head + chunk)) != encoding:
                decoder = codecs.getincrementaldecoder(shown)("replace")
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def _encoding(data: bytes) -> str:
    import chardet  # here, because it is slow to load

    data = data.replace(b"\x1b", b" ").replace(b"\x1a", b" ")  # a terminal's colours and the end mark of DOS are text
    named = [name.decode() for name in _NAMED_BY_XML.findall(data)]
    try:
        found = chardet.detect(data, max_bytes=5 * _CHUNK, include_encodings=[*_ENCODINGS, *named], compat_names=False)
    except ValueError:
        raise NotationError(f"the encoding {named[0]} is not supported: save the file as UTF-8") from None
    if found["encoding"] is None:
        kind = ", a zip archive: unpack it first" if found["mime_type"] == "application/zip" else ", not text"
        raise NotationError(f"this is a binary file{kind}")
    return found["encoding"]


def _unzipped(stream: IO[bytes]) -> Iterator[bytes]:
    chunks = _chunks(stream)
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    try:
        yield from _chunks(gzip.GzipFile(fileobj=_joined(chunks), mode="rb")) if head.startswith(GZIP_MARK) else chunks
    except EOFError:
        raise NotationError("the file is truncated: its gzip data stops short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise NotationError(f"the gzip data is damaged ({error})") from None


def _chunks(stream: Any) -> Iterator[bytes]:
    """As much as has arrived, up to the end of a line, so that its first letter outside ASCII is there whole."""
    while chunk := stream.read1(_CHUNK):
        chunk += b"" if chunk.endswith(b"\n") else stream.readline(_CHUNK)
        chunk += b"" if chunk[-1:].isascii() else stream.readline(4)  # the line is longer still
        yield chunk + stream.read(-len(chunk) % 4 if b"\0" in chunk else 0)  # a line feed may be four bytes wide


def _joined(chunks: Iterator[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Chunks(chunks), _CHUNK)


class _Chunks(io.RawIOBase):
    name = ""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._chunk = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        if size := self._chunk.readinto(buffer):
            return size
        self._chunk = io.BytesIO(next(self._chunks, b""))
        return self._chunk.readinto(buffer)
