"""The output of `fishcore batch`, which a later run can take up.

It holds nothing but rows, so that any reader of JSON Lines can load it. A stamp beside it shows that a batch wrote
it, and with which options. How far that batch got is read from the rows themselves, so the two cannot disagree.
"""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from fishcore._game.position import Position
from fishcore._parallel.json_lines import JsonLines, open_lines, parse_row
from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import open_to_write, printable
from fishcore._util.writing import write_text

_FORMAT, _VERSION = "fishcore-batch", 1
_STAMP = ".fishcore"
_LONGEST_STAMP = 8192
_ADVICE = "choose another name, or remove it to start again"


class Output:
    def __init__(self, file: JsonLines, name: str, has_rows: bool = False) -> None:
        self._file, self._name, self._rows = file, name, file.rows() if has_rows else None
        self.add = file.add

    def holds(self, position: Position, line_number: int) -> bool:
        """Whether the earlier run answered the next position. Once it has not, rows can be added."""
        if self._rows is None:
            return False
        opening = json.dumps({"position": str(position)})[:-1].encode()
        with suppress(NotationError):
            row = next(self._rows, None)
            if row and row.get("position") == str(position):
                return True
            if row is None and opening.startswith(self._file.torn[: len(opening)]):
                self._file.stream.truncate()
                self._rows = None
                return False
        raise ArgumentError(f"{self._name} does not match the input from its line {line_number} on: {_ADVICE}")

    def check_end(self) -> None:
        if self._rows and (next(self._rows, None) is not None or self._file.torn):
            raise ArgumentError(f"{self._name} has more rows than the input has positions: {_ADVICE}")


@contextmanager
def open_output(name: str, options: Mapping[str, Any]) -> Iterator[Output]:
    """`options` are those that the answers depend on. Standard output and pipes are simply written to."""
    path = Path(name)
    if name == "-":
        yield Output(JsonLines(sys.stdout.buffer), name)
    elif path.exists() and not path.is_file():
        with open_to_write(name, "a") as pipe:
            yield Output(JsonLines(pipe), name)
    else:
        _read_stamp(name)  # so that a refusal leaves no empty file behind
        with open_lines(name, "batch") as file:
            has_rows = path.stat().st_size > 0
            _claim(name, options, has_rows)
            yield Output(file, name, has_rows)


def _read_stamp(name: str) -> dict[str, Any] | None:
    path = Path(name + _STAMP)
    if not os.path.lexists(path):
        return None
    if path.is_file():
        with path.open("rb") as stream, suppress(NotationError):
            if (stamp := parse_row(stream.read(_LONGEST_STAMP))).get("format") == _FORMAT:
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
