"""The ways to ask a player for a move: by a call, or by a `go` line to a process that answers with `bestmove`."""

import base64
import random
import re
import sys
import threading
from collections.abc import Sequence

from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError
from fishcore._util.files import printable
from fishcore.arena._functions import Caller, Function, FunctionInFile
from fishcore.arena._game import Seat, SeatError
from fishcore.arena._process import ONE_ANSWER, Process

# Allowed on top of a move's timeout for starting up.
_SECONDS_TO_LOAD = 60
_SECONDS_TO_START = 3

_HOST = "import sys; sys.path[:] = sys.argv[1:]; from fishcore.arena._bot_process import main; main()"
_SLIDE = re.compile(r"(?i)([a-h][1-8])\W+([a-h][1-8])\b")


class CalledSeat(Seat):
    """A function in this process. It has no timeout, and its exceptions get through."""

    def __init__(self, function: Function | FunctionInFile, time: float) -> None:
        self._caller, self._time = Caller(function), time

    def begin(self, seed: str) -> None:
        self._rng = random.Random(seed)

    def move(self, position: Position) -> str:
        return self._caller(position, self._time, self._rng)


class ProgramSeat(Seat):
    """An outside program. Its process lasts from game to game, until it fails."""

    def __init__(self, command: Sequence[str], name: str, time: float, timeout: float | None) -> None:
        self._command, self._name, self._time, self._timeout = command, name, time, timeout
        self._process: Process | None = None
        self._before: Position | None = None
        self._lock, self._retired = threading.Lock(), False

    def begin(self, seed: str) -> None:
        if self._start():
            self.grace = _SECONDS_TO_START

    def move(self, position: Position) -> str:
        before, self._before = self._before, position
        text = str(position).partition(" size=")[0]  # the rows hold the whole board, and the protocol has no such field
        answer = self._ask(f"go {max(1, round(1000 * self._time))} {text}", self.grace)
        slide = None if position.in_hand[position.turn] else _SLIDE.match(answer)
        move = "-".join(slide.groups()) if slide else "".join(answer.split()[:1])
        if before and not position.is_legal(move) and before.is_legal(move):
            raise SeatError(f"illegal move: {move} answers the position before; {ONE_ANSWER}")
        return move

    def close(self, *, for_good: bool = False) -> None:
        self._retired |= for_good
        with self._lock:
            if self._process:
                self._process.close()
            self._process = self._before = None

    def _start(self) -> bool:
        """Whether a new process was needed."""
        if (process := self._process) and process.is_running:
            return False
        self.close()
        with self._lock:
            try:
                self._process = None if self._retired else Process(self._command)
            except OSError as error:
                raise ArgumentError(f"cannot start {self._name!r}: {error.strerror}") from error
        return True

    def _ask(self, line: str, grace: float = 0) -> str:
        if not (process := self._process):
            raise SeatError("the match has ended")
        return process.ask(line, self._timeout and self._timeout + grace)


class HostedSeat(ProgramSeat):
    """A function, which `_bot_process` makes into a program."""

    def __init__(self, packed: bytes, paths: Sequence[str], name: str, time: float, timeout: float | None) -> None:
        super().__init__([sys.executable, "-c", _HOST, *dict.fromkeys([*sys.path, *paths])], name, time, timeout)
        self._packed = packed

    def begin(self, seed: str) -> None:
        self._seed = seed
        try:
            if self._start():
                self._ask(f"load {base64.b64encode(self._packed).decode()}", _SECONDS_TO_LOAD)
        except SeatError as error:
            cause = printable(str(error)).removeprefix("crashed: ")
            raise ArgumentError(f"cannot load {self._name!r}: {cause}") from None

    def move(self, position: Position) -> str:
        return self._ask(f"seed {self._seed}\ngo {1000 * self._time} {position}")
