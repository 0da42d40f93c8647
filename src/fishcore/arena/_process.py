"""A child process that is asked and answers in lines, and may crash, hang or babble."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO

from fishcore.arena._game import SeatError

_LONGEST_LINE = 4096
_SECONDS_TO_EXIT = 0.5


class Process:
    def __init__(self, command: Sequence[str], is_answer: Callable[[bytes], bool]) -> None:
        # In a session of its own the child does not take Ctrl-C for a crash, and can be ended with all that it started.
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        assert self._child.stdin and self._child.stdout
        self._input = self._child.stdin
        self._answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._awaited = False
        threading.Thread(target=self._listen, args=(self._child.stdout, is_answer), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def ask(self, line: str, timeout: float | None) -> str:
        self._awaited = True
        with suppress(OSError, ValueError):  # the child has gone, and the end of its output will say so
            self._input.write(line.encode() + b"\n")
            self._input.flush()
        try:
            answer = self._answers.get(timeout=timeout)
        except queue.Empty:
            raise SeatError(f"timed out: no answer in {timeout:g} s") from None
        if answer is None:
            raise SeatError(f"crashed: {self._fate()}")
        return answer.decode(errors="replace")

    def close(self) -> None:
        """Let an idle child end by itself at the end of its input, then end whatever is left."""
        if not self._awaited:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._input.close()
                self._child.wait(_SECONDS_TO_EXIT)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        self._answers.put(None)
        with suppress(OSError):
            self._input.close()

    def _listen(self, output: IO[bytes], is_answer: Callable[[bytes], bool]) -> None:
        """Pass on one answer for each question, and keep nothing else."""
        with output:
            at_start = True
            while piece := output.readline(_LONGEST_LINE):
                if at_start and self._awaited and is_answer(piece):
                    self._awaited = False
                    self._answers.put(piece)
                at_start = piece.endswith(b"\n")
        self._answers.put(None)

    def _fate(self) -> str:
        try:
            status = self._child.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"exited with status {status}" if status >= 0 else f"ended by signal {-status}"
