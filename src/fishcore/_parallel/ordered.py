"""Maps a function over any number of items on an executor, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, Generic, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# For each worker, how many items may be read ahead of the one that the caller waits for. Solving times have a long
# tail, and the other workers need something to do meanwhile.
_AHEAD = 512
_LARGEST_TASK = 128
_RECOUNT_SECONDS = 2  # clusters grow and shrink
_WAKE_SECONDS = 0.5  # Windows delivers Ctrl-C only between waits

# The results of the first items, the exception that the next one raised if any, and the seconds taken.
_Outcome = tuple[list[Any], Exception | None, float]


def _run_task(function: Callable[[Any], Any], items: list[Any], seconds: float) -> _Outcome:
    """Gives up the rest once `seconds` have passed, so that a run of slow items is not left to one worker."""
    began = monotonic()
    results = []
    for item in items:
        try:
            results.append(function(item))
        except Exception as error:
            return results, error, monotonic() - began
        if monotonic() - began > seconds:
            break
    return results, None, monotonic() - began


@dataclass
class _Task:
    start: int  # the index of its first item
    items: list[Any]


@dataclass
class _Mapping(Generic[_Item, _Result]):
    function: Callable[[_Item], _Result]
    source: Iterator[_Item] | None  # None once it has ended
    executor: Executor
    task_seconds: float
    size: int = 1
    read: int = 0
    given: int = 0
    returned: deque[_Task] = field(default_factory=deque)
    running: dict[Future[_Outcome], _Task] = field(default_factory=dict)
    finished: dict[int, list[_Result]] = field(default_factory=dict)
    errors: dict[int, Exception] = field(default_factory=dict)

    def top_up(self, workers: int) -> None:
        while len(self.running) < 2 * workers and (task := self._next_task(workers)):
            self.running[self.executor.submit(_run_task, self.function, task.items, 4 * self.task_seconds)] = task

    def collect(self, timeout: float) -> None:
        for future in wait(self.running, timeout, FIRST_COMPLETED).done:
            task = self.running.pop(future)
            try:
                results, error, seconds = future.result()
            except Exception as failure:
                results, error, seconds = [], failure, 0
            stop = task.start + len(results)
            if results:
                self.finished[task.start] = results
                fitting = int(self.task_seconds * len(results) / max(seconds, 1e-9))
                self.size = max(1, min(fitting, 2 * self.size, _LARGEST_TASK))
            if error is not None:
                self.errors[stop], self.source = error, None
            elif rest := task.items[len(results) :]:
                self.returned.append(_Task(stop, rest))

    def _next_task(self, workers: int) -> _Task | None:
        if self.returned:
            task = self.returned.popleft()
            if len(task.items) > self.size:
                self.returned.appendleft(_Task(task.start + self.size, task.items[self.size :]))
            return _Task(task.start, task.items[: self.size])
        task = _Task(self.read, [])
        if self.read + self.size > self.given + _AHEAD * workers:
            return None
        while self.source is not None and len(task.items) < self.size:
            try:
                task.items.append(next(self.source))
                self.read += 1
            except StopIteration:
                self.source = None
            except Exception as error:
                self.errors[self.read], self.source = error, None
        return task if task.items else None


def map_in_order(
    function: Callable[[_Item], _Result],
    items: Iterator[_Item],
    executor: Executor,
    count_workers: Callable[[], int],
    task_seconds: float,
) -> Iterator[_Result]:
    """Like `map`, down to an exception coming after all earlier results. `Executor.map` would read all items at once.

    Quick items are sent together, in tasks of about `task_seconds`.
    """
    mapping = _Mapping(function, items, executor, task_seconds)
    workers, counted_at = count_workers(), monotonic()
    try:
        while True:
            if mapping.given in mapping.errors:
                raise mapping.errors[mapping.given]
            if monotonic() > counted_at + _RECOUNT_SECONDS:
                workers, counted_at = count_workers(), monotonic()
            mapping.top_up(workers)
            if results := mapping.finished.pop(mapping.given, None):
                mapping.given += len(results)
                yield from results
                mapping.collect(0)
            elif mapping.running:
                mapping.collect(_WAKE_SECONDS)
            elif mapping.given not in mapping.errors:
                return
    finally:
        for future in mapping.running:
            future.cancel()
