"""A child process that answers each question with a line `bestmove MOVE`, and may crash, hang or babble."""

import io
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from fishcore.arena._game import SeatError

_LONGEST_LINE = 4096
_SECONDS_TO_EXIT = 0.5
_LONGEST_SHOWN = 80
ONE_ANSWER = "each go takes exactly one line: bestmove MOVE"


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        # Set apart from us, a child does not get the terminal's Ctrl-C, which would count as its crash.
        apart: Any = {"start_new_session": True, "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)}
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **apart)
        assert self._child.stdin and self._child.stdout
        self._input = self._child.stdin
        self._answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._awaited = self._answered_twice = False
        self._ignored = self._unfinished = b""
        threading.Thread(target=self._listen, args=(self._child.stdout,), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def ask(self, line: str, timeout: float | None) -> str:
        """What follows `bestmove`. The answer `none`, after a line `error CAUSE`, is a crash."""
        if self._answered_twice:
            raise SeatError(f"answered twice: {ONE_ANSWER}")
        self._awaited, self._ignored, self._unfinished = True, b"", b""
        with suppress(OSError, ValueError):  # the child has gone, and the end of its output will say so
            self._input.write(line.encode() + b"\n")
            self._input.flush()
        try:
            answer = self._answers.get(timeout=timeout)
            reason = f"crashed: {self._fate()}" if answer is None else ""
        except queue.Empty:
            answer, reason = None, f"timed out: no answer in {timeout:g} s"
        last = self._ignored.decode(errors="replace").strip()
        if answer is None:
            last = self._unfinished.decode(errors="replace").strip() or last
            raise SeatError(reason + f"; it last printed {last[:_LONGEST_SHOWN]!r}, but {ONE_ANSWER}" * bool(last))
        if answer == b"none" and last.startswith("error "):
            raise SeatError(f"crashed: {last.removeprefix('error ')}")
        return answer.decode(errors="replace")

    def close(self) -> None:
        """Let an idle child end by itself at the end of its input, then end whatever is left."""
        end_descendants = descendant_killer(self._child.pid)
        if not self._awaited:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._input.close()
                self._child.wait(_SECONDS_TO_EXIT)
        end_descendants()
        self._child.kill()
        self._child.wait()
        self._answers.put(None)
        with suppress(OSError):
            self._input.close()

    def _listen(self, output: io.BufferedReader) -> None:
        """Pass on the answers. Of the rest keep only the last line, and the start of the next."""
        with output:
            unfinished = b""
            while block := output.read1() or (b"\n" if unfinished else b""):
                *lines, unfinished = (line[:_LONGEST_LINE] for line in (unfinished + block).split(b"\n"))
                for line in filter(None, map(bytes.strip, lines)):
                    if line.split()[0] != b"bestmove":
                        self._ignored = line
                    elif self._awaited:
                        self._awaited = False
                        self._answers.put(line.removeprefix(b"bestmove").strip())
                    else:
                        self._answered_twice = True
                self._unfinished = unfinished
        self._answers.put(None)

    def _fate(self) -> str:
        try:
            status = self._child.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"exited with status {status}" if status >= 0 else f"ended by signal {-status}"


def descendant_killer(pid: int) -> Callable[[], None]:
    """A function that ends all that a player's process has started, even if that process has ended by then."""
    if sys.platform == "win32":
        import psutil

        # Windows cannot end a group of processes, so they are listed while their parent still leads to them.
        found = []
        with suppress(psutil.Error):
            found = psutil.Process(pid).children(recursive=True)

        def kill() -> None:
            for process in found:
                with suppress(psutil.Error):
                    process.kill()
    else:

        def kill() -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL)

    return kill
