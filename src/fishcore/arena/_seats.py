"""The three ways to ask a player for a move: by a call, in a Python child process, or by the lines of a program."""

import base64
import json
import random
import sys
import threading
from collections.abc import Sequence

from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError
from fishcore._util.files import printable
from fishcore.arena._functions import Caller, Function, FunctionInFile
from fishcore.arena._game import SeatError, move_text
from fishcore.arena._process import Process

# Allowed on top of a move's timeout for starting up.
_SECONDS_TO_LOAD = 60
_SECONDS_TO_START = 3

_HOST = "import sys; sys.path[:] = sys.argv[1:]; from fishcore.arena._bot_process import main; main()"


class CalledSeat:
    """A function in this process. It has no timeout, and its exceptions get through."""

    def __init__(self, function: Function | FunctionInFile, time: float) -> None:
        self._caller, self._time = Caller(function), time

    def begin(self, seed: str) -> None:
        self._rng = random.Random(seed)

    def move(self, position: Position) -> str:
        return move_text(self._caller(position, self._time, self._rng))

    def close(self) -> None:
        pass


class ChildSeat:
    """A seat whose process lasts from game to game, until it fails."""

    def __init__(self, name: str, time: float, timeout: float | None) -> None:
        self._name, self._time, self._timeout = name, time, timeout
        self._process: Process | None = None
        self._lock = threading.Lock()
        self._retired = False

    def close(self) -> None:
        with self._lock:
            if self._process:
                self._process.close()
            self._process = None

    def retire(self) -> None:
        """Close for good. Another thread may call this in mid-move."""
        self._retired = True
        self.close()

    def _start(self, command: Sequence[str]) -> bool:
        """Whether a new process was needed."""
        if (process := self._process) and process.is_running:
            return False
        self.close()
        with self._lock:
            if not self._retired:
                try:
                    self._process = Process(command, self._is_answer)
                except OSError as error:
                    raise ArgumentError(f"cannot start {self._name!r}: {error.strerror}") from error
        return True

    def _ask(self, line: str, timeout: float | None) -> str:
        if not (process := self._process):
            raise SeatError("the match has ended")
        return process.ask(line, timeout)

    @staticmethod
    def _is_answer(line: bytes) -> bool:
        return True


class HostedSeat(ChildSeat):
    """A function in a Python process of its own."""

    def __init__(self, packed: bytes, paths: Sequence[str], name: str, time: float, timeout: float | None) -> None:
        super().__init__(name, time, timeout)
        self._packed = packed
        self._command = [sys.executable, "-c", _HOST, *dict.fromkeys([*sys.path, *paths])]

    def begin(self, seed: str) -> None:
        self._seed = seed
        if self._start(self._command):
            try:
                self._request(base64.b64encode(self._packed).decode(), _SECONDS_TO_LOAD + (self._timeout or 0))
            except SeatError as error:
                cause = printable(str(error)).removeprefix("crashed: ")
                raise ArgumentError(f"cannot load {self._name!r}: {cause}") from None

    def move(self, position: Position) -> str:
        return self._request([str(position), self._time, self._seed], self._timeout)

    def _request(self, request: object, timeout: float | None) -> str:
        kind, text = json.loads(self._ask(json.dumps(request), timeout))
        if kind == "error":
            raise SeatError(f"crashed: {text}")
        return str(text)


class ProgramSeat(ChildSeat):
    """An outside program."""

    def __init__(self, command: Sequence[str], name: str, time: float, timeout: float) -> None:
        super().__init__(name, time, timeout)
        self._command, self._allowed = command, timeout

    def begin(self, seed: str) -> None:
        self._grace = _SECONDS_TO_START if self._start(self._command) else 0

    def move(self, position: Position) -> str:
        grace, self._grace = self._grace, 0
        text = str(position).partition(" size=")[0]  # the rows hold the whole board, and the protocol has no such field
        try:
            words = self._ask(f"go {max(1, round(1000 * self._time))} {text}", self._allowed + grace).split()
        except SeatError as error:
            if not ((process := self._process) and process.ignored):
                raise
            advice = "an answer is a whole line: bestmove MOVE"
            raise SeatError(f"{error}; it last printed {process.ignored!r}, but {advice}") from None
        return words[1] if len(words) > 1 else ""

    @staticmethod
    def _is_answer(line: bytes) -> bool:
        return line.split(maxsplit=1)[:1] == [b"bestmove"]
