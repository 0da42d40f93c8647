"""Runs any number of tasks on an executor, with only a few of them submitted at a time."""

import os
import platform
import threading
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from fishcore._util.cores import MAX_THREADS, usable_cores

_Task = TypeVar("_Task")

_CLUSTER_WORKERS = 64  # a first guess
_WAKE_SECONDS = 0.5  # a wait is ended neither by a cancelled task nor, on Windows, by Ctrl-C


def as_finished(
    executor: Executor, function: Callable[[_Task], Any], next_task: Callable[[int], _Task | None], at_once: int | None
) -> Generator[tuple[_Task, Any, Exception | None], None, None]:
    """Yields each task with its result or its exception, until none is running and `next_task` has none.

    `next_task` is told how many tasks may be submitted at once. An executor does not say how many it can run, so
    unless `at_once` is given, that is two for each worker that has shown itself. Closing cancels what has not begun.
    """
    workers = usable_cores() if isinstance(executor, ThreadPoolExecutor | ProcessPoolExecutor) else _CLUSTER_WORKERS
    seen: set[object] = set()
    submitted: dict[Future[Any], _Task] = {}
    try:
        while True:
            workers = max(workers, len(seen), sum(future.running() for future in submitted))
            room = at_once or 2 * min(workers, 8 * MAX_THREADS)
            while len(submitted) < room and (task := next_task(room)) is not None:
                submitted[executor.submit(_run, function, task)] = task
            if not submitted:
                return
            wait(submitted, _WAKE_SECONDS, FIRST_COMPLETED)
            # Finished work comes first, so that it is kept even if the caller stops at a failure.
            for future in sorted([future for future in submitted if future.done()], key=_has_failed):
                try:
                    (worker, result), error = future.result(), None
                    seen.add(worker)
                except Exception as failure:
                    result, error = None, failure
                yield submitted.pop(future), result, error
    finally:
        for future in submitted:
            future.cancel()


def _run(function: Callable[[_Task], Any], task: _Task) -> tuple[object, Any]:
    return (platform.node(), os.getpid(), threading.get_ident()), function(task)


def _has_failed(future: Future[Any]) -> bool:
    return future.cancelled() or future.exception() is not None
