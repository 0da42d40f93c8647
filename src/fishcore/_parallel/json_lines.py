"""A JSON Lines file that grows a row at a time, so that a run that was killed can be taken up."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import StrPath, open_to_write, try_lock
from fishcore._util.writing import refuse_protected

_LONGEST_LINE = 1 << 20


class JsonLines:
    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.line_number = 0
        self.torn = b""  # a last line that a kill has cut short

    def rows(self) -> Iterator[dict[str, Any]]:
        """The whole rows. Afterwards `stream.truncate()` removes the torn one."""
        while line := self.stream.readline(_LONGEST_LINE):
            self.line_number += 1
            if not line.endswith(b"\n"):
                start = self.stream.tell() - len(line)
                self.torn = line.rstrip(b"\0")  # a crash of the machine can leave zeros
                if any(block.strip(b"\0") for block in iter(lambda: self.stream.read(_LONGEST_LINE), b"")):
                    raise NotationError("a line is too long")
                self.stream.seek(start)
                return
            if line.strip():
                yield parse_row(line)

    def add(self, row: Mapping[str, Any]) -> None:
        self.stream.write(json.dumps(row).encode() + b"\n")
        self.stream.flush()


def parse_row(line: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(line), dict):
            return found
    raise NotationError("the line is damaged or cut short: it is not a JSON object")


@contextmanager
def open_lines(path: StrPath, run: str) -> Iterator[JsonLines]:
    """Opens at the start. A second `run`, such as "match", is refused until this one ends, however that happens."""
    refuse_protected(path)
    with open_to_write(path, "a+") as stream:
        if not try_lock(stream.fileno()):
            raise ArgumentError(f"another {run} is writing to {os.fspath(path)}")
        stream.seek(0)
        yield JsonLines(stream)
        os.fsync(stream.fileno())
