"""A file of games as a stream of text: unzipped, decoded, and cut into pieces of bounded size."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Protocol

from fishcore._util.errors import NotationError
from fishcore._util.files import encoding_of, refuse_binary

MAX_GAME_BYTES = 16 << 20
TOO_BIG = "a single game or message is over the limit of 16 MiB"
_CHUNK = 1 << 16
_LONGEST_MARK = 256  # of the marks that `pieces` cuts at
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([A-Za-z][\w.-]{0,30})["']""")


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Fault(Exception):
    """What is wrong with the game being read. The reader adds the names of the file and the game."""

    def __init__(self, cause: str, line: int | None = None, kind: type[ValueError] = NotationError) -> None:
        super().__init__(cause)
        self.line, self.kind = line, kind


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: Readable) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int = -1, /) -> bytes:
        return self._head.read(size) or self._rest.read(size)


def text_chunks(stream: Readable) -> Iterator[str]:
    """The stream's text, with every kind of line ending turned into a line feed."""
    head = _head(stream)
    try:
        if head.startswith(b"\x1f\x8b"):
            stream = gzip.GzipFile(fileobj=_Rewound(head, stream), mode="rb")
            head = _head(stream)
        if head.startswith(b"PK\x03\x04"):
            raise Fault("this is a binary file, a zip archive: unpack it first")
        yield from _decoded(chain([head], iter(lambda: stream.read(_CHUNK), b"")), _encoding(head))
    except EOFError:
        raise Fault("the file is truncated: its gzip data stops short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Fault(f"the gzip data is damaged ({error})") from None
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


def _head(stream: Readable) -> bytes:
    head = b""
    while len(head) < _CHUNK and (more := stream.read(_CHUNK - len(head))):
        head += more
    return head


def _encoding(head: bytes) -> str:
    encoding = encoding_of(head)
    if encoding != "utf-8" or not (found := _DECLARED_ENCODING.match(head)):
        return encoding
    declared = found[1].decode()
    # The declaration was just read as ASCII, so one that says UTF-16 is left over from before an editor saved the file.
    if declared.lower().startswith(("utf", "ucs")):
        return encoding
    try:
        if b"<?.\\u0041".decode(declared) == "<?.\\u0041":  # not one of Python's codecs that are no character set
            return declared
    except (LookupError, UnicodeError):
        pass
    raise Fault(f"the encoding {declared} is not supported: save the file as UTF-8", 1)


def _decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line = 1
    for chunk in chunks:
        try:
            text = decoder.decode(chunk)
        except UnicodeDecodeError as error:
            refuse_binary(chunk.decode(encoding, errors="replace"))
            line += error.object[: error.start].decode(encoding, errors="replace").count("\n")
            name = encoding.upper().removesuffix("-SIG")
            raise Fault(f"this is not {name} text: if it is no binary file, save it as UTF-8", line) from None
        refuse_binary(text)
        line += text.count("\n")
        yield text
    try:
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        raise Fault("the file is truncated in the middle of a character", line) from None
