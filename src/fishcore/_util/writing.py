"""Output files: checked before the work, in the format that their name says, and never left half written."""

import csv
import errno
import gzip
import io
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from fishcore._util.errors import ArgumentError
from fishcore._util.files import StrPath, checked_path, open_to_write
from fishcore._util.reading import open_text

DELIMITERS = {".csv": ",", ".tsv": "\t"}
_FORMATS = """.7z .bz2 .csv .db .doc .docx .feather .fish .htm .html .json .jsonl .npy .npz .ods .parquet .pdf .pkl .png
              .sqlite .svg .tsv .xls .xlsx .xml .xz .zip .zst"""


def check_output(
    path: StrPath,
    endings: str,
    makes_again: Callable[[TextIO], object],
    inputs: Iterable[StrPath | None] = (),
    advice: str = "remove it",
) -> None:
    """Call this before the work. An output may replace only what the same command would make again.

    So a file that exists must be empty, or else `makes_again` must say so of its text; a text that it cannot read is
    another's. `endings` are as for `check_writable`, and `inputs` are the other files that the command uses.
    """
    file = checked_path(path)
    if file.exists() and not file.is_file() and not file.is_dir():
        return  # a pipe or a device
    for other in map(Path, filter(None, inputs)):
        if os.path.realpath(other) == os.path.realpath(file) or (
            file.exists() and other.exists() and file.samefile(other)
        ):
            raise ArgumentError(f"{file} would overwrite {other}, which is in use: choose another name")
    check_writable(path, endings)
    if file.exists() and file.stat().st_size:
        with file.open("rb") as stream, suppress(ValueError, LookupError, TypeError, RecursionError, csv.Error):
            if makes_again(open_text(stream)):
                return
        raise ArgumentError(f"{file} holds what this command would not make again: choose another name, or {advice}")


def check_writable(path: StrPath, endings: str) -> None:
    """Raises OSError for a folder, a write-protected file, and a file whose folder is missing or read-only.

    The name of a new file must not promise a format other than those of `endings`, such as ".csv .tsv".
    """
    _refuse_protected(path)
    is_new = not Path(path).exists() or not Path(path).stat().st_size
    if is_new and (suffix := suffix_of(path)) in _FORMATS.split() and suffix not in endings.split():
        raise ArgumentError(f"cannot write {path} as {suffix}: end the name in {' or '.join(endings.split())}")
    with _draft_of(path):
        pass


def _refuse_protected(path: StrPath) -> None:
    """Renaming would get around a file's protection, and so would a superuser."""
    with suppress(FileNotFoundError):
        if os.fspath(path).endswith(("/", os.sep)) or stat.S_ISDIR(mode := Path(path).stat().st_mode):
            raise IsADirectoryError(errno.EISDIR, "this is a folder: give a file's name", os.fspath(path))
        if not mode & 0o222 or not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is write-protected", os.fspath(path))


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
    _refuse_protected(path)
    target = Path(os.path.realpath(file))  # a link stays a link
    is_device = file.exists() and not file.is_file()  # such as a pipe, which must not be replaced
    with open_to_write(path, "w") if is_device else _draft_of(path) as stream:
        with gzip.GzipFile("", "wb", fileobj=stream) if is_zipped(path) else nullcontext(stream) as packed:
            yield cast(BinaryIO, packed)
        if not is_device:
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()  # Windows does not rename an open file
            Path(stream.name).replace(target)


def write_text(path: StrPath, text: str) -> None:
    """Replace `path` with `text` in UTF-8, atomically. A name's bytes that were no text are spelled out as escapes."""
    with atomic_writer(path) as stream:
        stream.write(text.encode(errors="backslashreplace"))


def write_csv(path: StrPath, rows: Sequence[Mapping[str, Any]]) -> None:
    delimiter = DELIMITERS.get(suffix_of(path), ",")
    text = "".join(csv_line(cells, delimiter) for cells in (rows[0], *(row.values() for row in rows)))
    write_text(path, text if text.isascii() else "\ufeff" + text)  # without the mark, Excel takes it for a code page


def csv_line(cells: Iterable[object], delimiter: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    is_formula = re.compile(r"[=@\t\r]|[+-](?![\d.,eE+-]*\Z)").match
    cells = [f"'{cell}" if isinstance(cell, str) and is_formula(cell) else cell for cell in cells]
    csv.writer(line := io.StringIO(), delimiter=delimiter).writerow(cells)
    return line.getvalue()


@contextmanager
def _draft_of(path: StrPath) -> Iterator[BinaryIO]:
    """A hidden file beside `path`, with its permissions. Errors about it name the file that the user knows.

    It is not tempfile's, which on Windows tries for hours in a folder that cannot be written (CPython issue 66305).
    """
    draft = Path(os.path.realpath(path)).with_name(f".fishcore-{os.urandom(6).hex()}.tmp")
    try:
        with open_to_write(draft, "x") as stream:
            with suppress(OSError):  # a new file has none, and neither have some file systems
                draft.chmod(stat.S_IMODE(Path(path).stat().st_mode))
            yield stream
    except OSError as error:
        if error.filename != os.fspath(draft):
            raise
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise OSError(error.errno, cause, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
