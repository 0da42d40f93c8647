"""Reading text as editors and spreadsheets save it, and writing files that are never left half written."""

import codecs
import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal

from fishcore._util.errors import NotationError, WrongTypeError, quoted

StrPath = str | os.PathLike[str]

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")  # but not a colour's escape, nor the end-of-file mark of DOS


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise WrongTypeError(f"path must be a file's name, not {quoted(path)}")
    return Path(path)


def encoding_of(head: bytes) -> str:
    """The encoding that the first bytes of a file show; UTF-8 if they show none."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Our formats are mostly ASCII, so in UTF-16 without a mark every second byte is zero.
    even, odd = head[0:256:2].count(0), head[1:256:2].count(0)
    if 4 * max(even, odd) > min(len(head), 256) and 8 * min(even, odd) < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def refuse_binary(text: str) -> None:
    if _CONTROL.search(text):
        raise NotationError("this is a binary file, not text")


def decode(data: bytes) -> str:
    """The text of a small file such as a board, in UTF-8, UTF-16, UTF-32 or the Western code page of Windows."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise NotationError(f"the file is cut short or damaged: it is not valid {encoding.upper()}") from None
        # A wrong guess garbles only titles and comments: a garbled cell is refused by the parser.
        text = data.decode("cp1252", errors="replace")
    refuse_binary(text)
    return text


def printable(text: str) -> str:
    """Someone's text on one line, with whatever could steer a terminal spelled out as an escape."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d\u3000\xa0" else ascii(c)[1:-1] for c in text)


class _NamedFile(io.FileIO):
    """Python's own does not say which file a failed write was for."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            error.filename = self.name
            raise


def open_to_write(path: StrPath, mode: Literal["w", "x", "a", "a+"]) -> BinaryIO:
    file = _NamedFile(os.fspath(path), mode)
    return io.BufferedRandom(file) if file.readable() else io.BufferedWriter(file)


@contextmanager
def atomic_writer(path: StrPath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` in one step, and only if the block ends without an exception."""
    named = checked_path(path)
    if named.exists() and not named.is_file():  # a pipe or a device must not be replaced
        with open_to_write(path, "w") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with open_to_write(draft, "x") as stream:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):  # name the file that the user knows
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: StrPath, text: str) -> None:
    """Replace `path` with `text` in UTF-8, atomically."""
    with atomic_writer(path) as stream:
        stream.write(text.encode())
