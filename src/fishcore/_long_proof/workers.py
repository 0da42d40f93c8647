"""Where a proof's leaves are solved: in this process, on any executor, or on the workers of a Dask cluster."""

from __future__ import annotations

import logging
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

from fishcore import _core
from fishcore._game.position import Position
from fishcore._long_proof import leaves
from fishcore._long_proof.leaves import Leaf
from fishcore._parallel.dask import DaskExecutor
from fishcore._parallel.executors import explained, submit

if TYPE_CHECKING:
    from fishcore._core import _JobResult

    Results = list[tuple[int, _JobResult | None]]

_WAKE_SECONDS = 0.05
_ROLL_CALL_SECONDS = 0.5
_MOST_LOSSES = 8  # rounds in a row that bring back only lost jobs

_log = logging.getLogger("fishcore")


class Workers(Protocol):
    def idle(self) -> list[int]:
        """A worker's number, once for each job that it could take now."""

    def start(self, job: int, worker: int, leaf: Leaf) -> None: ...

    def cancel(self, jobs: list[int]) -> None:
        """They still come back from `collect`."""

    def collect(self, tick: Callable[[], bool]) -> Results:
        """Waits for some results, with None for a lost job. `tick` is called often, and True from it ends the wait."""

    def close(self, finished: bool) -> None: ...


class Embedded:
    """One leaf at a time, which all threads share as they do in `solve`."""

    def __init__(self, root: Position, memory: int) -> None:
        self._solver = _core.LeafSolver(root._state, memory)
        self._next: list[tuple[int, Leaf]] = []

    def idle(self) -> list[int]:
        return [0]

    def start(self, job: int, worker: int, leaf: Leaf) -> None:
        self._next.append((job, leaf))

    def cancel(self, jobs: list[int]) -> None:
        """Nothing runs while the manager does."""

    def collect(self, tick: Callable[[], bool]) -> Results:
        job, leaf = self._next.pop()
        return [(job, self._solver.solve(leaf.position._state, leaf.job, leaf.budget, leaf.threads, tick))]

    def close(self, finished: bool) -> None:
        del self._solver  # a traceback would keep its memory


class OnExecutor:
    """An executor chooses the worker itself, and can stop a running job only if that is in this process."""

    def __init__(self, executor: Executor, at_once: int | None, root: Position, memory: int) -> None:
        self._executor = executor
        self._at_once = at_once
        self._tables = root, memory
        self._running: dict[int, tuple[Future[Any], int, str]] = {}  # with the worker and the leaf's name
        self._cancelled: set[int] = set()
        self._seen: set[object] = set()
        self._losses = 0

    def idle(self) -> list[int]:
        # An executor does not say how many jobs it can run, so it gets a few more than the workers that have answered.
        at_once = self._at_once or max(2, len(self._seen) * 5 // 4 + 1)
        return [0] * (at_once - len(self._running))

    def start(self, job: int, worker: int, leaf: Leaf) -> None:
        self._running[job] = submit(self._executor_of(worker), leaves.solve_leaf, leaf), worker, leaf.name

    def cancel(self, jobs: list[int]) -> None:
        fresh = [self._running[job] for job in jobs if job in self._running and job not in self._cancelled]
        self._cancelled.update(jobs)
        if fresh:
            self._tell({worker for _, worker, _ in fresh}, leaves.cancel, [name for _, _, name in fresh])

    def collect(self, tick: Callable[[], bool]) -> Results:
        # With no worker at all, a future that never finishes makes this a sleep.
        wait([future for future, _, _ in self._running.values()] or [Future()], _WAKE_SECONDS, FIRST_COMPLETED)
        results: Results = []
        loss = None
        for job in [job for job, (future, _, _) in self._running.items() if future.done()]:
            self._cancelled.discard(job)
            try:
                worker, result = self._running.pop(job)[0].result()
                self._seen.add(worker)
                results.append((job, result))
            except Exception as error:
                if not _is_loss(error):
                    raise explained(error) from None
                results.append((job, None))
                loss = error
        if results:
            self._losses = 0 if any(result for _, result in results) else self._losses + 1
        if loss and self._losses > _MOST_LOSSES:
            raise explained(loss)
        return results

    def close(self, finished: bool) -> None:
        self.cancel(list(self._running))
        for future, _, _ in self._running.values():
            future.cancel()
        leaves.forget(*self._tables)

    def _executor_of(self, worker: int) -> Executor:
        return self._executor

    def _tell(self, workers: set[int] | None, function: Callable[..., None], *arguments: object) -> None:
        function(*arguments)


class OnDask(OnExecutor):
    """Knows the workers by address, so it can choose one for a leaf, and reach a job that is running."""

    def __init__(self, client: Any, at_once: int | None, root: Position, memory: int) -> None:
        super().__init__(DaskExecutor(client), at_once, root, memory)
        self._client = client
        self._numbers: dict[str, int] = {}
        self._addresses: list[str] = []
        self._threads: Counter[int] = Counter()
        self._roll_call_due = 0.0
        self._messages: list[Future[Any]] = []

    def idle(self) -> list[int]:
        if monotonic() >= self._roll_call_due:
            self._call_roll()
        free = list((self._threads - Counter(worker for _, worker, _ in self._running.values())).elements())
        return free[: self._at_once - len(self._running)] if self._at_once else free

    def close(self, finished: bool) -> None:
        super().close(finished)
        if finished:  # the next run of an unfinished proof finds the tables as they were
            self._tell(None, leaves.forget, *self._tables)
        wait(self._messages, 1)

    def _call_roll(self) -> None:
        present = self._client.nthreads()
        if self._threads and not present:
            _log.warning("The scheduler has no workers left: waiting for some to join.")
        for address in present.keys() - self._numbers.keys():
            self._numbers[address] = len(self._addresses)
            self._addresses.append(address)
        self._threads = Counter({self._numbers[address]: threads for address, threads in present.items()})
        self._roll_call_due = monotonic() + _ROLL_CALL_SECONDS

    def _executor_of(self, worker: int) -> Executor:
        # Should that worker die, Dask runs the job on another.
        return DaskExecutor(self._client, workers=[self._addresses[worker]], allow_other_workers=True)

    def _tell(self, workers: set[int] | None, function: Callable[..., None], *arguments: object) -> None:
        """Without waiting, since a worker may be dead."""
        import asyncio  # here, because it is slow to load

        async def send() -> None:
            await self._client.run(function, *arguments, workers=addresses, on_error="ignore")

        addresses = None if workers is None else [self._addresses[worker] for worker in workers & self._threads.keys()]
        if addresses != [] and self._client.status == "running":
            self._messages = [message for message in self._messages if not message.done()]
            self._messages.append(asyncio.run_coroutine_threadsafe(send(), self._client.loop.asyncio_loop))


def _is_loss(error: Exception) -> bool:
    dask = sys.modules.get("distributed")  # unless it is loaded, the error is not one of its own
    return isinstance(error, CancelledError) or (dask is not None and isinstance(error, dask.KilledWorker))


def workers_of(executor: Executor | None, at_once: int | None, root: Position, memory: int) -> Workers:
    if executor is None:
        return Embedded(root, memory)
    if isinstance(executor, DaskExecutor):  # Dask's own executor does not give its client away
        return OnDask(executor.client, at_once, root, memory)
    return OnExecutor(executor, at_once, root, memory)
