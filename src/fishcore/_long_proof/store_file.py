"""Guards a store's file against other runs, and other files against SQLite."""

import os
import sqlite3
import struct
import sys
from contextlib import suppress
from pathlib import Path

APPLICATION_ID = b"Fish"
_JOURNAL_MARK = bytes.fromhex("d9d505f920a163d7")


def header_of(path: Path) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as stream:
        return stream.read(100)
    return b""


def is_store(path: Path) -> bool:
    """Also true of an empty file, and of a store whose first write was cut off, which its journal will mend."""
    header = header_of(path)
    if not any(header):
        return not header or Path(f"{path}-journal").exists()
    return header.startswith(b"SQLite format 3\0") and header[68:72] == APPLICATION_ID


def file_in_the_way(path: Path) -> Path | None:
    """Someone's file under a name that SQLite would take for its own, and delete."""
    journal, log = Path(f"{path}-journal"), Path(f"{path}-wal")
    return log if log.exists() else journal if header_of(journal)[:8] not in (b"", bytes(8), _JOURNAL_MARK) else None


class StoreFile:
    """On Unix, a process loses SQLite's locks when it closes any handle to the file. So we hold a lock of our own, of
    a kind that lasts and that keeps other users of SQLite out.
    """

    def __init__(self, path: Path, mode: str) -> None:
        self.stream = path.open(mode)
        if sys.platform == "win32":
            self.db = sqlite3.connect(path, timeout=0, isolation_level=None)
            self.db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps each lock until the end
        else:
            self.db = sqlite3.connect(f"{path.as_uri()}?vfs=unix-none", uri=True, isolation_level=None)
            os.register_at_fork(after_in_child=self.stream.close)  # a pool's workers would keep the lock alive

    def lock(self, exclusive: bool) -> None:
        """Raises SQLite's own error if another has it."""
        if sys.platform != "win32":
            import fcntl

            try:
                if sys.platform == "linux":  # where flock and SQLite's locks do not see each other
                    whole_file = struct.pack("h30x", fcntl.F_WRLCK if exclusive else fcntl.F_RDLCK)
                    fcntl.fcntl(self.stream, fcntl.F_OFD_SETLK, whole_file)
                else:
                    fcntl.flock(self.stream, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            except OSError as error:  # any other error means that the file system has no locks
                if isinstance(error, BlockingIOError | PermissionError):
                    raise sqlite3.OperationalError("database is locked") from None

    def close(self) -> None:
        self.db.close()
        self.stream.close()
