"""How the rows of `fishcore batch` are spelled: as JSON Lines, or flat in CSV if the file's name says so."""

import csv
import io
from collections.abc import Iterator, Mapping
from typing import Any

from fishcore._engine.solver import solve
from fishcore._game.deal import deal
from fishcore._parallel.json_lines import json_line, parse_row
from fishcore._util.errors import NotationError
from fishcore._util.writing import DELIMITERS, suffix_of

Row = Mapping[str, Any]

_OTHERS = ".7z .bz2 .db .feather .html .npy .npz .ods .parquet .pkl .sqlite .xls .xlsx .xml .xz .zip .zst"


class Format:
    """JSON Lines."""

    def line(self, row: Row) -> bytes:
        return json_line(row)

    def rows(self, lines: Iterator[bytes]) -> Iterator[Row]:
        return map(parse_row, lines)

    def may_begin(self, torn: bytes) -> bool:
        """Whether a last line that stops short is ours, and so can be dropped."""
        return torn.startswith(b'{"position": "'[: len(torn)])


class Table(Format):
    """The columns are those of `Solution.to_dict`, or the headings that an earlier run wrote."""

    def __init__(self, delimiter: str) -> None:
        self._delimiter = delimiter
        self._columns: list[str] = []

    def line(self, row: Row) -> bytes:
        flat, headings = _flat(row), b""
        if not self._columns:
            self._columns = list(solve(deal(seed=0), depth=1).to_dict())  # the row may be of an older version
            headings = self._line(self._columns)
        return headings + self._line([flat.get(column) for column in self._columns])

    def rows(self, lines: Iterator[bytes]) -> Iterator[Row]:
        try:
            table = csv.reader((line.decode("utf-8-sig") for line in lines), delimiter=self._delimiter)
            self._columns = next(table, [])
            if self._columns[:1] not in ([], ["position"]):
                raise NotationError("the headings are not a batch's")
            yield from (dict(zip(self._columns, cells, strict=True)) for cells in table)
        except (ValueError, csv.Error) as error:
            raise NotationError(str(error)) from None

    def may_begin(self, torn: bytes) -> bool:
        return bool(self._columns) or torn.startswith(b"position"[: len(torn)])

    def _line(self, cells: list[Any]) -> bytes:
        csv.writer(text := io.StringIO(), delimiter=self._delimiter).writerow(cells)
        return text.getvalue().encode()


def format_named(name: str) -> Format:
    return Table(DELIMITERS[suffix_of(name)]) if suffix_of(name) in DELIMITERS else Format()


def names_another_format(name: str) -> bool:
    return suffix_of(name) in _OTHERS.split()


def _flat(row: Row) -> dict[str, Any]:
    """The names and values of `Solution.to_dict`."""
    flat: dict[str, Any] = {}
    for name, value in row.items():
        if isinstance(value, dict):
            flat |= {f"{name}_{part}": number for part, number in value.items()}
        else:
            flat[name] = " ".join(map(str, value)) if isinstance(value, list) else value
    return flat
