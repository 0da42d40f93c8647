"""Output files: checked before the work, in the format that their name says, and never left half written."""

import csv
import errno
import gzip
import io
import os
import re
import shutil
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import StrPath, checked_path, open_to_write, try_lock
from fishcore._util.reading import open_text

DELIMITERS = {".csv": ",", ".tsv": "\t"}


def check_output(path: StrPath, kind: str, start: str, *, inputs: Iterable[StrPath | None] = ()) -> None:
    """Call this before the work. It raises unless `path` can be written, is none of `inputs`, and is new, empty or an
    earlier output of this `kind`, such as "a review", whose text begins with the regular expression `start`.
    """
    file = checked_path(path)
    if file.exists() and not file.is_file() and not file.is_dir():
        return  # a pipe or a device
    for other in map(Path, filter(None, inputs)):
        if os.path.realpath(other) == os.path.realpath(file) or (
            file.exists() and other.exists() and file.samefile(other)
        ):
            raise ArgumentError(f"{file} would overwrite {other}, which is in use: choose another name")
    check_writable(path)
    if file.exists() and file.stat().st_size:
        with file.open("rb") as stream, suppress(NotationError):
            if re.match(start, open_text(stream).read(4096)):
                return
        raise ArgumentError(f"{file} exists and is not {kind}, so it is left alone: choose another name, or remove it")


def check_writable(path: StrPath) -> None:
    """Raises OSError for a folder, a write-protected file, and a file whose folder is missing or read-only."""
    refuse_protected(path)
    with _blaming(path):
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()


def refuse_protected(path: StrPath) -> None:
    """Renaming would get around a file's protection, and so would a superuser."""
    with _blaming(path), suppress(FileNotFoundError):
        if os.fspath(path).endswith(("/", os.sep)) or stat.S_ISDIR(mode := Path(path).stat().st_mode):
            raise IsADirectoryError(errno.EISDIR, "this is a folder: give a file's name")
        if not mode & 0o222 or not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is write-protected")


def is_zipped(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def suffix_of(path: StrPath) -> str:
    """The ending that names the format, such as ".csv" in "Games.CSV.gz"."""
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


@contextmanager
def atomic_writer(path: StrPath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` in one step, and only if the block ends without an exception.

    They are gzipped if the name ends in .gz.
    """
    file = checked_path(path)
    refuse_protected(path)
    is_device = file.exists() and not file.is_file()  # such as a pipe, which must not be replaced
    with ExitStack() as stack:
        stream = stack.enter_context(open_to_write(path, "w") if is_device else _replacing(path))
        yield (
            cast(BinaryIO, stack.enter_context(gzip.GzipFile("", "wb", fileobj=stream))) if is_zipped(path) else stream
        )


def write_text(path: StrPath, text: str) -> None:
    """Replace `path` with `text` in UTF-8, atomically. A name's bytes that were no text are spelled out as escapes."""
    with atomic_writer(path) as stream:
        stream.write(text.encode(errors="backslashreplace"))


def write_csv(path: StrPath, rows: Sequence[Mapping[str, Any]]) -> None:
    table = io.StringIO()
    writer = csv.writer(table, delimiter=DELIMITERS.get(suffix_of(path), ","))
    writer.writerows([rows[0], *(map(_no_formula, row.values()) for row in rows)])
    text = table.getvalue()
    write_text(path, text if text.isascii() else "\ufeff" + text)  # without the mark, Excel takes it for a code page


def _no_formula(cell: object) -> object:
    """A spreadsheet would run some names as formulas."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


@contextmanager
def _replacing(path: StrPath) -> Iterator[BinaryIO]:
    """The bytes go to a file without a name, which the system removes if this process is killed."""
    target = Path(os.path.realpath(path))  # a link stays a link
    with _blaming(path):
        descriptor = _nameless_file(target.parent)
    with open_to_write(path, "w+", descriptor) as stream:
        yield stream
        with _blaming(path), _draft_of(target) as draft:
            stream.flush()
            _give_name(stream, draft)
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)


def _nameless_file(folder: Path) -> int:
    if sys.platform == "linux":
        with suppress(OSError):  # unlike tempfile's, this one can be given a name, but not on every file system
            return os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666)
    with tempfile.TemporaryFile(dir=folder) as file:
        return os.dup(file.fileno())


def _give_name(stream: BinaryIO, draft: Path) -> None:
    if sys.platform == "linux":
        os.fsync(stream.fileno())
        with suppress(OSError):  # a descriptor for the folder, though unused, makes Python follow the link
            return os.link(f"/proc/self/fd/{stream.fileno()}", draft, src_dir_fd=stream.fileno())
    with draft.open("xb") as copy:
        stream.seek(0)
        shutil.copyfileobj(stream, copy)
        copy.flush()
        os.fsync(copy.fileno())
    return None


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """A name for the moment before the renaming. It is the same each time, so a save clears what a killed one left."""
    with ExitStack() as stack:
        mark = f"{zlib.crc32(os.fsencode(target.name)):08x}"
        with suppress(OSError):  # Windows cannot open a folder, but neither does it remove a file that is in use
            folder = os.open(target.parent, os.O_RDONLY)
            stack.callback(os.close, folder)
            if not try_lock(folder):
                mark = os.urandom(6).hex()
        draft = target.with_name(f".fishcore-{mark}.tmp")
        draft.unlink(missing_ok=True)
        stack.callback(draft.unlink, missing_ok=True)
        yield draft


@contextmanager
def _blaming(path: StrPath) -> Iterator[None]:
    """Errors name the file that the user knows."""
    try:
        yield
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise OSError(error.errno, cause, os.fspath(path)) from None
