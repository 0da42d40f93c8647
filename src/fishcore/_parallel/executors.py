"""Runs any number of tasks on an executor, with only a few of them submitted at a time."""

import concurrent.futures
import os
import pickle
import platform
import threading
from collections.abc import Callable, Generator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from typing import Any, TypeVar

from fishcore._util.cores import MAX_THREADS, usable_cores
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted
from fishcore._util.version import __version__

_Task = TypeVar("_Task")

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


def as_finished(
    executor: Executor, function: Callable[[_Task], Any], next_task: Callable[[int], _Task | None], at_once: int | None
) -> Generator[tuple[_Task, Any, Exception | None], None, None]:
    """Yields each task with its result or its exception, until none is running and `next_task` has none.

    `next_task` is told how many tasks may be submitted at once. An executor does not say how many it can run, so
    unless `at_once` is given, that is two for each worker that has shown itself. Closing cancels what has not begun.
    """
    check_executor(executor)
    workers = usable_cores() if isinstance(executor, ThreadPoolExecutor | ProcessPoolExecutor) else _CLUSTER_WORKERS
    seen: set[object] = set()
    submitted: dict[Future[Any], _Task] = {}
    try:
        while True:
            workers = max(workers, len(seen), sum(future.running() for future in submitted))
            room = at_once or 2 * min(workers, 8 * MAX_THREADS)
            while len(submitted) < room and (task := next_task(room)) is not None:
                submitted[submit(executor, function, task)] = task
            if not submitted:
                return
            wait(submitted, _WAKE_SECONDS, FIRST_COMPLETED)
            # Finished work comes first, so that it is kept even if the caller stops at a failure.
            for future in sorted([future for future in submitted if future.done()], key=_has_failed):
                try:
                    (worker, result), error = future.result(), None
                    seen.add(worker)
                except Exception as failure:
                    result, error = None, explained(failure)
                yield submitted.pop(future), result, error
    finally:
        for future in submitted:
            future.cancel()


class _Call:
    """Is made when it is unpickled."""

    def __init__(self, *call: Any) -> None:
        self._call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call[0], self._call[1:]


def submit(executor: Executor, function: Callable[[_Task], Any], task: _Task) -> Future[Any]:
    if type(executor).__module__.startswith(("distributed.", "fishcore.")):
        # A Dask worker that cannot unpickle a task dies in silence. Inside a task, that is an error like any other.
        return executor.submit(pickle.loads, pickle.dumps(_Call(_run, __version__, function, task)))
    return executor.submit(_run, __version__, function, task)


def _run(version: str, function: Callable[[_Task], Any], task: _Task) -> tuple[object, Any]:
    if version != __version__:
        raise ImportError(f"it has {__version__}", name="fishcore")
    return (platform.node(), os.getpid(), threading.get_ident()), function(task)


def explained(error: Exception) -> Exception:
    if isinstance(error, CancelledError):
        return CancelledError("the executor has cancelled a task: was it shut down or restarted?")
    if isinstance(error, ImportError) and (error.name or "").startswith("fishcore"):
        return ImportError(f"a worker lacks fishcore {__version__} ({error}): install it for every worker")
    return error


def _has_failed(future: Future[Any]) -> bool:
    return future.cancelled() or future.exception() is not None
