"""The output of `fishcore batch`, as JSON Lines or a table, which a later run can take up.

It holds nothing but rows, so that any reader of its format can load it. A stamp beside it shows that a batch wrote
it, and with which options. How far that batch got is read from the rows themselves, so the two cannot disagree.
"""

import csv
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from heapq import merge
from itertools import chain, islice
from pathlib import Path
from typing import Any

from fishcore._cli._batch_input import Entry
from fishcore._cli._solutions import json_of
from fishcore._engine.solution import Solution
from fishcore._engine.solver import solve
from fishcore._game.deal import deal
from fishcore._parallel.json_lines import JsonLines, LineWriter, json_line, parse_row
from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import open_to_write, printable
from fishcore._util.migrations import batch_stamp, flat_batch_row
from fishcore._util.writing import DELIMITERS, check_writable, csv_line, is_zipped, suffix_of, write_text

_FORMAT, _VERSION = "fishcore-batch", 1
_STAMP = ".fishcore"
_LONGEST_STAMP = 8192
_ADVICE = "choose another name, or remove it to start again"

Row = dict[str, Any]


class Output:
    """Rows in the order of the input: a solution, and then the input's other cells under their `headings`."""

    def __init__(self, file: LineWriter, name: str, headings: list[str]) -> None:
        self._file, self._name, self._delimiter = file, name, DELIMITERS.get(suffix_of(name))
        sample = solve(deal(seed=0), depth=1)
        self._others: list[str] = []
        for heading in headings:
            while heading in {*sample.to_dict(), *json_of(sample), *self._others}:
                heading = f"input_{heading}"
            self._others.append(heading)
        self._columns, self._has_headings = dict.fromkeys([*sample.to_dict(), *self._others]), False
        self._gaps: list[tuple[int, Entry]] = []  # such as mended lines, each after how many kept rows
        self.kept = 0

    def missing(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """Those that have no row yet. Refuses unless an earlier run's rows are those of some entries, in order."""
        if isinstance(self._file, JsonLines) and Path(self._name).stat().st_size:
            self._replace(self._file, self._matched(self._earlier(self._file), entries))
        return chain((entry for _, entry in self._gaps), entries)

    def write(self, solved: Iterable[tuple[Solution, Entry]]) -> None:
        """`solved` has the missing entries."""
        plain = Solution.to_dict if self._delimiter else json_of
        rows = (plain(solution) | dict(zip(self._others, entry.cells, strict=True)) for solution, entry in solved)
        if isinstance(self._file, JsonLines) and self._gaps:
            new: list[tuple[int, Row]] = []
            try:
                new.extend(zip((place for place, _ in self._gaps), islice(rows, len(self._gaps)), strict=True))
            finally:  # after Ctrl-C too
                placed = merge(new, enumerate(self._earlier(self._file)), key=lambda each: each[0])
                self._replace(self._file, (row for _, row in placed))
        for row in rows:
            self._file.add_line(self._line(row))

    def _matched(self, rows: Iterator[Row], entries: Iterator[Entry]) -> Iterator[Row]:
        for row in rows:
            line = None  # of the first entry after the last match
            for entry in entries:
                line = line or entry.line
                if str(entry.position) == row.get("position"):
                    break
                self._gaps.append((self.kept, entry))
            else:
                cause = f"does not match the input from its line {line} on" if line else "has more rows than the input"
                raise ArgumentError(f"{self._name} {cause}: {_ADVICE}")
            self.kept += 1
            yield row | dict(zip(self._others, entry.cells, strict=True))

    def _earlier(self, file: JsonLines) -> Iterator[Row]:
        try:
            if self._delimiter and not file.first_line().startswith(b"{"):
                yield from self._table_rows(file, self._delimiter)
            else:
                rows = map(parse_row, file.lines(b'{"position": "'))
                yield from map(flat_batch_row, rows) if self._delimiter else rows
        except (ValueError, csv.Error):
            cause = f"does not match the input: its line {file.line_number} is no row"
            raise ArgumentError(f"{self._name} {cause}: {_ADVICE}") from None

    def _table_rows(self, file: JsonLines, delimiter: str) -> Iterator[Row]:
        table = csv.reader((line.decode("utf-8-sig") for line in file.lines()), delimiter=delimiter, strict=True)
        try:
            headings = next(table, None) or [file.torn.decode()]
            if not "position".startswith(headings[0].partition(delimiter)[0]) or len(set(headings)) < len(headings):
                raise NotationError("the headings are not a batch's")
            for cells in filter(None, table):
                self._columns |= dict.fromkeys(headings)  # the user may have added some
                yield dict(zip(headings, cells, strict=True))
        except csv.Error as error:
            if "end of data" not in str(error):  # which is a kill at a line break in a cell
                raise

    def _replace(self, file: JsonLines, rows: Iterator[Row]) -> None:
        self._has_headings = False
        file.replace(map(self._line, rows))

    def _line(self, row: Row) -> bytes:
        if not self._delimiter:
            return json_line(row)
        headings, self._has_headings = "" if self._has_headings else csv_line(self._columns, self._delimiter), True
        return (headings + csv_line(map(row.get, self._columns), self._delimiter)).encode()


@contextmanager
def open_output(name: str, options: Mapping[str, Any], headings: list[str]) -> Iterator[Output]:
    """`options` are those that the answers depend on. Standard output and pipes are simply written to."""
    path = Path(name)
    if name == "-" or (path.exists() and not path.is_file()):
        with nullcontext(sys.stdout.buffer) if name == "-" else open_to_write(name, "a") as pipe:
            yield Output(writer := LineWriter(pipe, is_zipped(name)), name, headings)
            writer.flush()
        return
    # These come first, so that a refusal leaves no empty file behind.
    stamp = _read_stamp(name)
    check_writable(name, ".jsonl .json .csv .tsv")
    with closing(JsonLines(name, "batch")) as file:
        if not path.stat().st_size:
            write_text(name + _STAMP, json.dumps({"format": _FORMAT, "version": _VERSION, **options}) + "\n")
        elif stamp is None:
            raise ArgumentError(f"{name} exists, and no stamp {name}{_STAMP} shows that a batch wrote it: {_ADVICE}")
        elif stamp.get("version") != _VERSION:
            raise ArgumentError(f"{name} was begun by a fishcore that writes another version of the format: {_ADVICE}")
        elif changed := [_flag(each, stamp.get(each)) for each in options if stamp.get(each) != options[each]]:
            raise ArgumentError(f"{name} was begun with {' and '.join(changed)}: give the same options, or {_ADVICE}")
        yield Output(file, name, headings)


def _read_stamp(name: str) -> Row | None:
    path = Path(name + _STAMP)
    if not os.path.lexists(path):
        return None
    if path.is_file():
        with path.open("rb") as stream, suppress(NotationError):
            if (stamp := parse_row(stream.read(_LONGEST_STAMP))).get("format") == _FORMAT:
                return batch_stamp(stamp)
    raise ArgumentError(f"{path} is in the way of this batch's stamp: choose another name for the output")


def _flag(option: str, value: object) -> str:
    if isinstance(value, bool):
        return f"--{'' if value else 'no-'}{option}"
    return f"no --{option}" if value is None else printable(f"--{option} {value!s:.30}")
