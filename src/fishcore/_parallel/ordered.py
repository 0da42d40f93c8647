"""Maps a function over any number of items on an executor, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from fishcore._parallel.executors import as_finished

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# For each task that may be submitted, how many items may be read ahead of the one that the caller waits for. Solving
# times have a long tail, and the other workers need something to do meanwhile.
_AHEAD = 256
_LARGEST_TASK = 128


class _Task(NamedTuple):
    start: int  # the index of its first item
    items: list[Any]


def _run_task(function: Callable[[Any], Any], seconds: float, task: _Task) -> tuple[list[Any], Exception | None, float]:
    """The results of the first items, the exception that the next one raised if any, and the seconds taken.

    Gives up the rest once `seconds` have passed, so that a run of slow items is not left to one worker.
    """
    began = monotonic()
    results = []
    for item in task.items:
        try:
            results.append(function(item))
        except Exception as error:
            return results, error, monotonic() - began
        if monotonic() - began > seconds:
            break
    return results, None, monotonic() - began


def map_in_order(
    function: Callable[[_Item], _Result],
    items: Iterator[_Item],
    executor: Executor,
    workers: int | None,
    task_seconds: float,
) -> Iterator[_Result]:
    """Like `map`, down to an exception coming after all earlier results. `Executor.map` would read all items at once.

    Quick items are sent together, in tasks of about `task_seconds`.
    """
    size, read, given = 1, 0, 0
    given_up: deque[_Task] = deque()
    finished: dict[int, list[_Result]] = {}
    errors: dict[int, Exception] = {}

    def next_task(room: int) -> _Task | None:
        nonlocal read
        if given_up:
            start, rest = given_up.popleft()
            if len(rest) > size:
                given_up.appendleft(_Task(start + size, rest[size:]))
            return _Task(start, rest[:size])
        if errors or read + size > given + _AHEAD * room:
            return None
        task = _Task(read, [])
        try:
            for _, item in zip(range(size), items, strict=False):
                task.items.append(item)
                read += 1
        except Exception as error:
            errors[read] = error
        return task if task.items else None

    run = partial(_run_task, function, 4 * task_seconds)
    with closing(as_finished(executor, run, next_task, workers and 2 * workers)) as outcomes:
        for task, outcome, failure in outcomes:
            results, error, seconds = outcome or ([], failure, 0)
            stop = task.start + len(results)
            if results:
                finished[task.start] = results
                size = max(1, min(int(task_seconds * len(results) / max(seconds, 1e-9)), 2 * size, _LARGEST_TASK))
            if error is not None:
                errors[stop] = error
            elif rest := task.items[len(results) :]:
                given_up.append(_Task(stop, rest))
            while results := finished.pop(given, []):
                given += len(results)
                yield from results
            if given in errors:
                break
    if given in errors:
        raise errors[given]
