"""Paths, open files and their locks."""

import io
import os
import sys
from pathlib import Path
from typing import Any, BinaryIO, Literal

from fishcore._util.errors import WrongTypeError, quoted

StrPath = str | os.PathLike[str]

_FAR = 1 << 40  # Windows lets nobody else read a locked byte, so the one that is locked lies past the end


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise WrongTypeError(f"path must be a file's name, not {quoted(path)}")
    return Path(path)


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


def try_lock(descriptor: int) -> bool:
    """False if another holds the lock. It lasts until the file is closed or the process ends, however that happens."""
    try:
        if sys.platform == "win32":
            import msvcrt

            place = os.lseek(descriptor, 0, os.SEEK_CUR)
            os.lseek(descriptor, _FAR, os.SEEK_SET)
            try:
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            finally:
                os.lseek(descriptor, place, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # some network file systems have no locks
    return True
