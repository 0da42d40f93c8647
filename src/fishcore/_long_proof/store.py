"""The file that holds a long proof. docs/long-proofs.md describes the format."""

import errno
import logging
import os
import shutil
import sqlite3
import stat
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from fishcore._game.position import Position
from fishcore._long_proof.store_file import APPLICATION_ID, StoreFile, file_in_the_way, header_of, is_store
from fishcore._util.errors import ArgumentError, FishcoreError, NotationError
from fishcore._util.files import StrPath, checked_path, printable
from fishcore._util.writing import check_writable

VERSION = 1


class Totals(NamedTuple):
    """The work of all runs."""

    leaves: int = 0
    nodes: int = 0
    milliseconds: int = 0


class Row(NamedTuple):
    """A position of the tree. Values are what A has still to gain on B, as 256 * fish + floes."""

    lower: int
    upper: int
    own_lower: int  # from here on, the core's facts
    own_upper: int
    likely_lower: int
    likely_upper: int
    estimate: int
    depth: int
    split: int
    nodes: int


_TABLES = {"proof": Totals._fields, "tree": Row._fields}


def _checksum(key: object, numbers: Iterable[object]) -> int:
    return zlib.crc32(ascii([key, *numbers]).encode())


class Store:
    """Read it first. From `claim` until it is closed, or its process dies, no other can open it."""

    def __init__(self, path: StrPath, *, create: bool) -> None:
        file = checked_path(path)
        self.name, self._path = os.fspath(path), file.resolve()
        self.altered: list[str] = []  # the entries read so far that do not match their checksums
        if file.is_dir() or (create and not file.exists()):
            check_writable(path, ".proof .db .sqlite")
        elif not stat.S_ISREG(file.stat().st_mode) or not is_store(self._path):
            raise NotationError(f"{self.name} is not the store of a proof, and is left as it is")
        if other := file_in_the_way(self._path):
            raise ArgumentError(f"{other} would be lost, as {self.name} needs that name: rename one of them")
        with self._explained():
            self._file = StoreFile(self._path, "a+b" if not file.exists() or os.access(file, os.W_OK) else "rb")

    def close(self) -> None:
        self._file.close()

    def damaged(self, cause: object) -> NotationError:
        return NotationError(f"{self.name} is damaged, and is left as it is: {printable(str(cause))}")

    def read(self) -> tuple[Position, Totals] | None:
        """None if the file is new."""
        with self._explained():
            self._file.lock(exclusive=False)
            self._file.db.execute("BEGIN")
        pages, self._header = self._value("PRAGMA page_count"), header_of(self._path)
        if not pages:
            return None
        if (version := self._value("PRAGMA user_version")) != VERSION:
            raise NotationError(f"{self.name} is a store of format {version}, and this fishcore reads format {VERSION}")
        if len(proofs := self.entries("proof")) != 1:
            raise self.damaged("it does not name one position")
        try:
            position = Position.parse(proofs[0][0])
        except FishcoreError as error:
            raise self.damaged(f"its position cannot be read ({error})") from None
        if position.players != 2:
            raise self.damaged("its position is not for two players")
        return position, Totals(*proofs[0][1])

    def entries(self, table: str, *key: str) -> list[tuple[str, list[int]]]:
        """All, or those with that key."""
        query = f"SELECT position, {', '.join(_TABLES[table])}, checksum FROM {table}{' WHERE position = ?' * len(key)}"
        found = []
        with self._explained():
            for name, *numbers, checksum in self._file.db.execute(query, key):
                if type(name) is not str or any(type(number) is not int for number in numbers):
                    raise self.damaged(f"an entry of the table {table} holds something other than whole numbers")
                values, counts = (numbers[:-1], numbers[-3:]) if table == "tree" else ([0], numbers)
                if max(map(abs, values)) >> 20 or any(count >> 60 for count in counts):
                    raise self.damaged(f"an entry of the table {table} holds a value that is out of range")
                if checksum != _checksum(name, numbers):
                    self.altered.append(name)
                found.append((name, numbers))
        return found

    def checked_size(self) -> object:
        """The number of positions, once SQLite has found the file sound."""
        if (finding := self._value("PRAGMA quick_check(1)")) != "ok":
            raise self.damaged(" ".join(str(finding).split()))
        return self._value("SELECT count(*) FROM tree")

    def claim(self) -> None:
        check_writable(self.name, ".proof .db .sqlite")  # the folder too, since SQLite keeps its journal there
        with self._explained():
            self._file.lock(exclusive=True)
            self._file.db.executescript("BEGIN EXCLUSIVE; ROLLBACK")

    def watch(self) -> None:
        """Brings back a file that was deleted, and refuses to go on if someone else has written."""
        if not self._path.exists():
            logging.getLogger("fishcore").warning("The store has gone, so it is written again.")
            old, self._file = self._file, StoreFile(self._path, "x+b")
            old.stream.seek(0)
            shutil.copyfileobj(old.stream, self._file.stream)
            self._file.stream.flush()
            old.close()
            self.claim()
        is_ours = os.path.samestat(self._path.stat(), os.fstat(self._file.stream.fileno()))
        if not is_ours or header_of(self._path) != self._header:  # the header counts the writes
            raise ArgumentError(f"{self.name} was replaced or changed during this run, and is left as it is")

    def write(self, position: Position, totals: Totals, rows: Iterable[tuple[str, Sequence[int]]]) -> None:
        """All of it or none."""
        db = self._file.db
        with self._explained():
            is_new = not self._value("PRAGMA application_id")
            db.execute("BEGIN EXCLUSIVE")
            if is_new:
                db.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID, 'big')}")
                db.execute(f"PRAGMA user_version = {VERSION}")
            for table, entries in ("proof", [(str(position), totals)]), ("tree", rows):
                if is_new:
                    columns = "".join(f"{field} INTEGER, " for field in _TABLES[table])
                    db.execute(
                        f"CREATE TABLE {table} (position TEXT PRIMARY KEY, {columns}checksum INTEGER) WITHOUT ROWID"
                    )
                db.executemany(
                    f"REPLACE INTO {table} VALUES (?, {'?, ' * len(_TABLES[table])}?)",
                    ((key, *numbers, _checksum(key, numbers)) for key, numbers in entries),
                )
            db.execute("COMMIT")
        self._header = header_of(self._path)

    def _value(self, query: str) -> object:
        with self._explained():
            return next(self._file.db.execute(query), [None])[0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite's message may quote a damaged name
            cause = str(error)  # Python has SQLite's codes only from 3.11
            if "database is locked" in cause:
                raise ArgumentError(f"{self.name} is in use by another run, and is left as it is") from None
            if any(sign in cause for sign in ("disk is full", "disk I/O", "unable to open", "readonly database")):
                hint = "check the disk's free space and the file's permissions, and the same command will go on"
                raise OSError(errno.ENOSPC if "full" in cause else errno.EIO, f"{cause}: {hint}", self.name) from None
            raise self.damaged(cause) from None
