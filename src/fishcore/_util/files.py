"""Paths, open files and their locks."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, Literal, TypeVar

from fishcore._util.errors import WrongTypeError, quoted

StrPath = str | os.PathLike[str]

_T = TypeVar("_T")
_FAR = 1 << 40  # Windows lets nobody else read a locked byte, so the one that is locked lies past the end


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise WrongTypeError(f"path must be a file's name, not {quoted(path)}")
    return Path(path)


def printable(text: str) -> str:
    """Someone's text on one line, with whatever could steer a terminal spelled out as an escape."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d\u3000\xa0" else ascii(c)[1:-1] for c in text)


class _Named(io.BufferedIOBase):
    """Python's own streams do not say which file a failed write was for.

    This must lie above the buffer: below it, Ctrl-C could hide that a write was made, and the buffer would repeat it.
    """

    name: Any

    def write(self, data: Any, /) -> int:
        return self._naming(super().write, data)

    def flush(self) -> None:
        self._naming(super().flush)

    def _naming(self, action: Callable[..., _T], *arguments: Any) -> _T:
        try:
            return action(*arguments)
        except OSError as error:
            error.filename = self.name
            raise


class _NamedWriter(_Named, io.BufferedWriter): ...


class _NamedRandom(_Named, io.BufferedRandom): ...


def open_to_write(path: StrPath, mode: Literal["w", "x", "a", "a+"]) -> BinaryIO:
    file = io.FileIO(os.fspath(path), mode)
    return _NamedRandom(file) if file.readable() else _NamedWriter(file)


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
