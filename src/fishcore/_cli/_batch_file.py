"""The output of `fishcore batch`, which a later run can take up.

It holds nothing but rows, so that any reader of JSON Lines can load it. A stamp beside it shows that a batch wrote
it, and with which options. How far that batch got is read from the rows themselves, so the two cannot disagree.
"""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError
from fishcore._util.files import open_to_write, printable, write_text
from fishcore._util.locks import lock

_FORMAT, _VERSION = "fishcore-batch", 1
_STAMP = ".fishcore"
_LONGEST_ROW = 8192
_ADVICE = "choose another name, or remove it to start again"


class Output:
    def __init__(self, stream: BinaryIO, name: str, has_rows: bool = False) -> None:
        self._stream, self._name, self._has_rows = stream, name, has_rows

    def holds(self, position: Position, line_number: int) -> bool:
        """Whether the earlier run answered the next position. Once it has not, rows can be added."""
        if not self._has_rows:
            return False
        start, row = self._stream.tell(), self._stream.readline(_LONGEST_ROW)
        if row.endswith(b"\n") and _loaded(row).get("position") == str(position):
            return True
        opening = json.dumps({"position": str(position)})[:-1].encode()
        torn = row.rstrip(b"\0")  # a crash of the machine can leave zeros
        if row.endswith(b"\n") or not opening.startswith(torn[: len(opening)]) or not self._only_zeros_follow():
            raise ArgumentError(f"{self._name} does not match the input from its line {line_number} on: {_ADVICE}")
        self._stream.seek(start)
        self._stream.truncate()
        self._has_rows = False
        return False

    def add(self, row: Mapping[str, Any]) -> None:
        self._stream.write(json.dumps(row).encode() + b"\n")
        self._stream.flush()

    def check_end(self) -> None:
        if self._has_rows and self._stream.read(1):
            raise ArgumentError(f"{self._name} has more rows than the input has positions: {_ADVICE}")

    def _only_zeros_follow(self) -> bool:
        return not any(block.strip(b"\0") for block in iter(lambda: self._stream.read(_LONGEST_ROW), b""))


@contextmanager
def open_output(name: str, options: Mapping[str, Any]) -> Iterator[Output]:
    """`options` are those that the answers depend on. Standard output and pipes are simply written to."""
    path = Path(name)
    if name == "-":
        yield Output(sys.stdout.buffer, name)
    elif path.exists() and not path.is_file():
        with open_to_write(name, "a") as pipe:
            yield Output(pipe, name)
    else:
        _read_stamp(name)  # so that a refusal leaves no empty file behind
        with open_to_write(name, "a+") as stream:
            lock(stream, f"another batch is writing to {name}")
            has_rows = stream.seek(0, os.SEEK_END) > 0
            _claim(name, options, has_rows)
            stream.seek(0)
            yield Output(stream, name, has_rows)
            os.fsync(stream.fileno())


def _read_stamp(name: str) -> dict[str, Any] | None:
    path = Path(name + _STAMP)
    if not os.path.lexists(path):
        return None
    if path.is_file():
        with path.open("rb") as stream:
            stamp = _loaded(stream.read(_LONGEST_ROW))
        if stamp.get("format") == _FORMAT:
            return stamp
    raise ArgumentError(f"{path} is in the way of this batch's stamp: choose another name for the output")


def _claim(name: str, options: Mapping[str, Any], has_rows: bool) -> None:
    if not has_rows:
        write_text(name + _STAMP, json.dumps({"format": _FORMAT, "version": _VERSION, **options}) + "\n")
    elif (stamp := _read_stamp(name)) is None:
        raise ArgumentError(f"{name} exists, and no stamp {name}{_STAMP} shows that a batch wrote it: {_ADVICE}")
    elif stamp.get("version") != _VERSION:
        raise ArgumentError(f"{name} was begun by a fishcore that writes another version of the format: {_ADVICE}")
    elif changed := [option for option, value in options.items() if stamp.get(option) != value]:
        earlier = " and ".join(f"no --{o}" if stamp.get(o) is None else f"--{o} {stamp[o]!s:.30}" for o in changed)
        raise ArgumentError(f"{name} was begun with {printable(earlier)}: give the same options, or {_ADVICE}")


def _loaded(data: bytes) -> dict[str, Any]:
    try:
        found = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
