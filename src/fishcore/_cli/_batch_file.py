"""The output of `fishcore batch`, which a later run can take up.

It holds nothing but rows, so that any reader of its format can load it. A stamp beside it shows that a batch wrote
it, and with which options. How far that batch got is read from the rows themselves, so the two cannot disagree.
"""

import json
import os
import sys
from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from fishcore._cli._batch_formats import Format, Row, Table, format_named, names_another_format
from fishcore._game.position import Position
from fishcore._parallel.json_lines import JsonLines, LineWriter, open_lines, parse_row
from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import open_to_write, printable
from fishcore._util.writing import check_writable, is_zipped, write_text

_FORMAT, _VERSION = "fishcore-batch", 1
_STAMP = ".fishcore"
_LONGEST_STAMP = 8192
_ADVICE = "choose another name, or remove it to start again"

Positions = Iterator[tuple[int, Position]]  # with their lines


class Output:
    """Rows in the order of the input. An earlier run's are kept, and those that it lacks are put between them."""

    def __init__(self, writer: LineWriter, name: str) -> None:
        self._writer, self._name, self._format = writer, name, format_named(name)
        self.kept = 0

    def missing(self, positions: Positions) -> Iterator[Position]:
        """The positions that have no row yet."""
        return (position for _, position in positions)

    def write(self, rows: Iterator[Row]) -> None:
        """`rows` has one for each of the missing positions."""
        for row in rows:
            self._writer.add_line(self._format.line(row))


class _Resumed(Output):
    def __init__(self, file: JsonLines, name: str, gaps: IO[str]) -> None:
        super().__init__(file, name)
        self._file = file
        self._gaps = gaps  # the positions that lack a row before the last kept one, such as mended lines
        self._kept_before = array("Q")  # how many kept rows come before each of them
        # Version 0.1.0 wrote JSON Lines under any name.
        self._is_converted = isinstance(self._format, Table) and file.may_begin_with(b"{")

    def missing(self, positions: Positions) -> Iterator[Position]:
        """Changes nothing, and refuses unless the rows are those of some of the positions, in their order."""
        line_number = None  # of the first position after the last match
        for row in self._earlier_rows(Format() if self._is_converted else self._format):
            for number, position in positions:
                line_number = line_number or number
                if str(position) == row.get("position"):
                    break
                print(position, file=self._gaps)
                self._kept_before.append(self.kept)
            else:
                if line_number is None:
                    raise ArgumentError(f"{self._name} has more rows than the input has positions: {_ADVICE}")
                raise ArgumentError(f"{self._name} does not match the input from its line {line_number} on: {_ADVICE}")
            self.kept, line_number = self.kept + 1, None
        self._gaps.seek(0)
        return chain(map(Position.parse, self._gaps), super().missing(positions))

    def write(self, rows: Iterator[Row]) -> None:
        if self._kept_before or self._is_converted:
            stopped: list[BaseException] = []
            self._format = format_named(self._name)
            self._file.replace(map(self._format.line, self._merged(rows, stopped)))
            if stopped:
                raise stopped[0]
        elif self.kept:
            self._file.mend()
        else:
            self._file.clear()
            self._format = format_named(self._name)
        super().write(rows)

    def _earlier_rows(self, format: Format) -> Iterator[Row]:
        try:
            yield from format.rows(self._file.lines())
            if not format.may_begin(self._file.torn or b""):
                raise NotationError
        except NotationError:
            line = self._file.line_number
            raise ArgumentError(
                f"{self._name} does not match the input: its line {line} is no row: {_ADVICE}"
            ) from None

    def _merged(self, new_rows: Iterator[Row], stopped: list[BaseException]) -> Iterator[Row]:
        """If the solving is stopped, the reason goes to `stopped`, and what was solved until then is still written."""
        filled = 0
        for index, row in enumerate(self._earlier_rows(Format() if self._is_converted else format_named(self._name))):
            while not stopped and filled < len(self._kept_before) and self._kept_before[filled] == index:
                try:
                    new_row = next(new_rows)
                except (Exception, KeyboardInterrupt) as reason:
                    stopped.append(reason)
                else:
                    yield new_row
                filled += 1
            yield row


@contextmanager
def open_output(name: str, options: Mapping[str, Any]) -> Iterator[Output]:
    """`options` are those that the answers depend on. Standard output and pipes are simply written to."""
    path = Path(name)
    if name == "-" or (path.exists() and not path.is_file()):
        with nullcontext(sys.stdout.buffer) if name == "-" else open_to_write(name, "a") as pipe:
            yield Output(writer := LineWriter(pipe, is_zipped(name)), name)
            writer.flush()
        return
    # These come first, so that a refusal leaves no empty file behind.
    _read_stamp(name)
    if not path.exists():
        check_writable(name)
        if names_another_format(name):
            raise ArgumentError(f"cannot write {name}: end the name in .jsonl, .csv or .tsv, with or without .gz")
    with open_lines(name, "batch") as file, TemporaryFile("w+") as gaps:
        has_rows = path.stat().st_size > 0
        _claim(name, options, has_rows)
        yield _Resumed(file, name, gaps) if has_rows else Output(file, name)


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
