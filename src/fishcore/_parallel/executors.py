"""Runs any number of tasks on an executor, with only a few of them submitted at a time."""

import concurrent.futures
import os
import pickle
import platform
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from typing import Any, Generic, TypeVar

from fishcore import _core
from fishcore._util.cores import MAX_THREADS, usable_cores
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted
from fishcore._util.version import __version__

_Task = TypeVar("_Task")

BUILD = f"{__version__}+{_core.SOURCE_HASH}"  # which every worker must have too
_CLUSTER_WORKERS = 64  # a first guess
_WAKE_SECONDS = 0.5  # a wait is ended neither by a cancelled task nor, on Windows, by Ctrl-C


def check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        hint = ": use its get_executor()" if hasattr(executor, "get_executor") else ""
        raise WrongTypeError(f"executor must be a concurrent.futures.Executor, not {quoted(executor)}{hint}")
    if isinstance(executor, getattr(concurrent.futures, "InterpreterPoolExecutor", ())):
        raise ArgumentError(
            "fishcore cannot be loaded in a subinterpreter, so it cannot use an InterpreterPoolExecutor: "
            "use a ThreadPoolExecutor, on which searches do run side by side"
        )


class Tasks(Generic[_Task]):
    """The calls of one function that are on an executor."""

    def __init__(self, function: Callable[[_Task], Any], least_workers: int) -> None:
        self.running: dict[Future[Any], _Task] = {}
        self.workers = least_workers  # an executor does not say how many it has, so they count as they answer
        self._function = function
        self._seen: set[object] = set()

    def submit(self, executor: Executor, task: _Task) -> None:
        if type(executor).__module__.startswith(("distributed.", "fishcore.")):
            # A Dask worker that cannot unpickle a task dies in silence. Inside a task, that is an error like any other.
            self.running[executor.submit(pickle.loads, pickle.dumps(_Call((BUILD, self._function, task))))] = task
        else:
            self.running[executor.submit(_run, BUILD, self._function, task)] = task

    def finished(self, seconds: float) -> Iterator[tuple[_Task, Any, Exception | None]]:
        """Waits up to `seconds` for one. Results come first, so that they are kept if the caller stops at a failure."""
        wait(self.running or [Future()], seconds, FIRST_COMPLETED)
        done = [future for future in self.running if future.done()]
        for future in sorted(done, key=lambda future: future.cancelled() or future.exception() is not None):
            try:
                (worker, result), error = future.result(), None
                self._seen.add(worker)
                self.workers = max(self.workers, len(self._seen))
            except Exception as failure:
                result, error = None, _explained(failure)
            yield self.running.pop(future), result, error

    def cancel(self) -> None:
        for future in self.running:
            future.cancel()


def as_finished(
    executor: Executor, function: Callable[[_Task], Any], next_task: Callable[[int], _Task | None], at_once: int | None
) -> Generator[tuple[_Task, Any, Exception | None], None, None]:
    """Yields each task with its result or its exception, until none is running and `next_task` has none.

    `next_task` is told how many tasks may be submitted at once: `at_once`, or else two for each worker. Closing cancels
    what has not begun.
    """
    is_local = isinstance(executor, concurrent.futures.ThreadPoolExecutor | concurrent.futures.ProcessPoolExecutor)
    tasks = Tasks(function, usable_cores() if is_local else _CLUSTER_WORKERS)
    try:
        while True:
            room = at_once or 2 * min(tasks.workers, 8 * MAX_THREADS)
            while len(tasks.running) < room and (task := next_task(room)) is not None:
                tasks.submit(executor, task)
            if not tasks.running:
                return
            yield from tasks.finished(_WAKE_SECONDS)
    finally:
        tasks.cancel()


class _Call(tuple[Any, ...]):
    """The arguments of a call of `_run`, which is made when they are unpickled."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, tuple(self)


def _run(build: str, function: Callable[[_Task], Any], task: _Task) -> tuple[object, Any]:
    if build != BUILD:
        raise ImportError(f"it has {BUILD}", name="fishcore")
    return (platform.node(), os.getpid(), threading.get_ident()), function(task)


def _explained(error: Exception) -> Exception:
    if isinstance(error, CancelledError):
        return CancelledError("the executor has cancelled a task: was it shut down or restarted?")
    if isinstance(error, ImportError) and (error.name or "").startswith("fishcore"):
        return ImportError(f"a worker lacks fishcore {BUILD} ({error}): install it for every worker")
    return error
