"""The file that holds a long proof. docs/long-proofs.md describes the format."""

from __future__ import annotations

import errno
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from fishcore import _core
from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError, FishcoreError, NotationError
from fishcore._util.files import StrPath, checked_path
from fishcore._util.writing import check_writable

APPLICATION_ID = int.from_bytes(b"Fish", "big")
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


class Contents(NamedTuple):
    position: Position
    totals: Totals
    rows: dict[str, Row]
    altered: list[str]  # the entries that do not match their checksums


_TABLES = {"proof": Totals._fields, "tree": Row._fields}


def key_of(state: _core.Position) -> str:
    """All that the rest of the game depends on, given the ice."""
    (a, b), (a_hand, b_hand) = state.penguins, state.hand
    return f"{state.free:x} {a:x} {b:x} {a_hand} {b_hand} {'AB'[state.turn]}"


def _checksum(key: object, numbers: Iterable[object]) -> int:
    return zlib.crc32(ascii([key, *numbers]).encode())


class Store:
    """From `claim` until it is closed, no other can open it. The system ends that claim when a process dies."""

    def __init__(self, path: StrPath, *, create: bool) -> None:
        file = checked_path(path)
        self.name = os.fspath(path)
        if create and not file.exists():
            check_writable(path)
        elif file.is_dir():
            raise IsADirectoryError(errno.EISDIR, "this is a folder: give a file's name", self.name)
        elif (file.stat().st_size and not _is_ours(file)) or not file.is_file():
            raise self._foreign()
        with self._explained():
            self._db = sqlite3.connect(file.absolute(), timeout=0, isolation_level=None)

    def close(self) -> None:
        self._db.close()

    def damaged(self, cause: object) -> NotationError:
        return NotationError(f"{self.name} is damaged, and is left as it is: {cause}")

    def _foreign(self) -> NotationError:
        return NotationError(f"{self.name} is not the store of a proof, and is left as it is")

    def read(self) -> Contents | None:
        """None if the file is new."""
        with self._explained():
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps each lock until the end
            if self._pragma("page_count") == 0:
                return None
            if self._pragma("application_id") != APPLICATION_ID:
                raise self._foreign()
            if (version := self._pragma("user_version")) != VERSION:
                raise NotationError(
                    f"{self.name} is a store of format {version}, and this fishcore reads format {VERSION}"
                )
            if (finding := self._pragma("quick_check(1)")) != "ok":
                raise self.damaged(" ".join(str(finding).split()))
            altered: list[str] = []
            proofs = list(self._entries("proof", altered))
            rows = {key: Row(*numbers) for key, numbers in self._entries("tree", altered)}
        if len(proofs) != 1:
            raise self.damaged("it does not name one position")
        try:
            position = Position.parse(proofs[0][0])
        except FishcoreError as error:
            raise self.damaged(f"its position cannot be read ({error})") from None
        if position.players != 2:
            raise self.damaged("its position is not for two players")
        return Contents(position, Totals(*proofs[0][1]), rows, altered)

    def claim(self) -> None:
        check_writable(self.name)  # the folder too, since SQLite keeps its journal there
        with self._explained():
            self._db.execute("BEGIN EXCLUSIVE")
            self._db.execute("ROLLBACK")

    def write(self, position: Position, totals: Totals, rows: Iterable[tuple[str, Row]]) -> None:
        """All of it or none."""
        with self._explained():
            is_new = self._pragma("application_id") == 0
            self._db.execute("BEGIN EXCLUSIVE")
            if is_new:
                self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self._db.execute(f"PRAGMA user_version = {VERSION}")
                for table, fields in _TABLES.items():
                    columns = "".join(f"{field} INTEGER, " for field in fields)
                    self._db.execute(
                        f"CREATE TABLE {table} (position TEXT PRIMARY KEY, {columns}checksum INTEGER) WITHOUT ROWID"
                    )
            for table, entries in ("proof", [(str(position), totals)]), ("tree", rows):
                self._db.executemany(
                    f"REPLACE INTO {table} VALUES (?, {'?, ' * len(_TABLES[table])}?)",
                    ((key, *numbers, _checksum(key, numbers)) for key, numbers in entries),
                )
            self._db.execute("COMMIT")

    def _pragma(self, name: str) -> object:
        return self._db.execute(f"PRAGMA {name}").fetchone()[0]

    def _entries(self, table: str, altered: list[str]) -> Iterator[tuple[str, list[int]]]:
        columns = ", ".join(_TABLES[table])
        for key, *numbers, checksum in self._db.execute(f"SELECT position, {columns}, checksum FROM {table}"):
            if type(key) is not str or any(type(number) is not int or abs(number) >> 60 for number in numbers):
                raise self.damaged(f"an entry of the table {table} holds something other than whole numbers")
            if checksum != _checksum(key, numbers):
                altered.append(key)
            yield key, numbers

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


def _is_ours(file: Path) -> bool:
    """Looks without locks or journals, since SQLite would otherwise tidy up another program's database.

    We read the header ourselves only if it is no database: closing a file ends all of this process's locks on it.
    """
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?immutable=1", uri=True)) as db:
            db.execute("PRAGMA writable_schema = ON")  # so that a file that is cut short still shows its header
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.DatabaseError as error:
        if "not a database" not in str(error):
            return True  # opening it will name the cause
    # A run may have died in its first write, with later pages in the file and the first still blank. Opening the file
    # will then mend it. Any other file would be overwritten from the journal of a store that had its name before.
    with file.open("rb") as stream:
        return not any(stream.read(512)) and Path(f"{file.resolve()}-journal").exists()
