"""Where a proof's leaves are solved: in this process, on any executor, or on the workers of a Dask cluster."""

import logging
import sys
from collections import Counter
from collections.abc import Callable, Collection, Generator
from concurrent.futures import CancelledError, Executor, Future, wait
from time import monotonic
from typing import Any

from fishcore import _core
from fishcore._game.position import Position
from fishcore._long_proof import leaves
from fishcore._long_proof.leaves import Leaf, Run
from fishcore._parallel.dask import DaskExecutor, threads_of_workers
from fishcore._parallel.executors import Tasks

Results = Generator[tuple[int, "_core._JobResult | None"], None, None]  # None for a job that was lost

_WAKE_SECONDS = 0.05
_ROLL_CALL_SECONDS = 0.5
_MOST_LOSSES = 8  # of one leaf, with no result in between


def results_here(manager: _core.ProofManager, run: Run, tick: Callable[[], bool]) -> Results:
    """One leaf at a time, which all threads share as they do in `solve`. True from `tick` ends the run."""
    solver = _core.LeafSolver(run.root._state, run.memory)
    try:
        while not tick() and not manager.is_finished():
            for job, _, state, question, budget in manager.assign([0], run.leaf_nodes):
                yield job, solver.solve(state, question, budget, run.threads, tick)
    finally:
        del solver  # a traceback would keep its memory


class OnExecutor:
    """An executor chooses the worker itself, and can stop a running job only if that is in this process."""

    def __init__(self, executor: Executor, at_once: int | None) -> None:
        self._executor = executor
        self._at_once = at_once
        self._tasks = Tasks(leaves.solve_leaf, least_workers=1)
        self._cancelled: set[int] = set()
        self._losses: Counter[object] = Counter()

    def results(self, manager: _core.ProofManager, run: Run, tick: Callable[[], bool]) -> Results:
        try:
            while not tick() and not manager.is_finished():
                self.cancel(manager.pointless())
                for job, worker, state, question, budget in manager.assign(self.idle(), run.leaf_nodes):
                    self.start(Leaf(run, job, worker, Position(state), question, budget))
                yield from self.collect()
        finally:
            self.close(manager.is_finished())

    def idle(self) -> list[int]:
        """A worker's number, once for each job that it could take now. Few wait, as they may become pointless."""
        return [0] * ((self._at_once or self._tasks.workers * 5 // 4 + 1) - len(self._tasks.running))

    def start(self, leaf: Leaf) -> None:
        self._tasks.submit(self._executor, leaf)

    def cancel(self, jobs: Collection[int]) -> None:
        """They still come back from `collect`."""
        unwanted = set(jobs) - self._cancelled
        self._cancelled |= unwanted
        if fresh := [leaf for leaf in self._tasks.running.values() if leaf.job in unwanted]:
            self._tell({leaf.worker for leaf in fresh}, leaves.cancel, [(leaf.run.name, leaf.job) for leaf in fresh])

    def collect(self) -> Results:
        lost = CancelledError, getattr(sys.modules.get("distributed"), "KilledWorker", CancelledError)
        for leaf, result, error in self._tasks.finished(_WAKE_SECONDS):
            self._cancelled.discard(leaf.job)
            self._losses[leaf.position] += 1
            if error is None:
                self._losses.clear()
            elif not isinstance(error, lost) or self._losses[leaf.position] > _MOST_LOSSES:
                raise error
            yield leaf.job, result

    def close(self, finished: bool) -> None:
        self.cancel([leaf.job for leaf in self._tasks.running.values()])
        self._tasks.cancel()
        leaves.forget()

    def _tell(self, workers: Collection[int], function: Callable[..., None], *arguments: object) -> None:
        function(*arguments)


class OnDask(OnExecutor):
    """Knows the workers by address, so it can choose one for a leaf, and reach a job that is running."""

    def __init__(self, executor: DaskExecutor, at_once: int | None) -> None:
        super().__init__(executor, at_once)
        self._client = executor.client
        self._numbers: dict[str, int] = {}
        self._addresses: dict[int, str] = {}  # of those that are there
        self._threads: Counter[int] = Counter()
        self._roll_call_due = 0.0
        self._messages: list[Future[Any]] = []

    def idle(self) -> list[int]:
        if monotonic() >= self._roll_call_due:
            self._call_roll()
        free = list((self._threads - Counter(leaf.worker for leaf in self._tasks.running.values())).elements())
        return free[: self._at_once - len(self._tasks.running)] if self._at_once else free

    def start(self, leaf: Leaf) -> None:
        self._tasks.submit(DaskExecutor(self._client, workers=[self._addresses[leaf.worker]]), leaf)

    def close(self, finished: bool) -> None:
        super().close(finished)
        if finished:  # the next run of an unfinished proof finds the tables as they were
            self._tell(self._addresses, leaves.forget)
        wait(self._messages, 1)

    def _call_roll(self) -> None:
        present = self._client.run_on_scheduler(threads_of_workers)
        if self._threads.total() and not any(present.values()):
            logging.getLogger("fishcore").warning("The scheduler has no working workers left: waiting for some.")
        self._addresses = {self._numbers.setdefault(address, len(self._numbers)): address for address in present}
        self._threads = Counter({worker: present[address] for worker, address in self._addresses.items()})
        # Dask would keep a leaf for ever for a worker that is gone or paused, and only less memory ends a pause.
        stranded = {future: leaf.job for future, leaf in self._tasks.running.items() if not self._threads[leaf.worker]}
        self.cancel(stranded.values())
        self._tell([worker for worker, threads in self._threads.items() if not threads], leaves.forget)
        for future in stranded:
            future.cancel()
        self._roll_call_due = monotonic() + _ROLL_CALL_SECONDS

    def _tell(self, workers: Collection[int], function: Callable[..., None], *arguments: object) -> None:
        """Without waiting, since a worker may be dead."""
        import asyncio  # here, because it is slow to load

        async def send() -> None:
            await self._client.run(function, *arguments, workers=addresses, on_error="ignore")

        addresses = [self._addresses[worker] for worker in workers if worker in self._addresses]
        if addresses and self._client.status == "running":
            self._messages = [message for message in self._messages if not message.done()]
            self._messages.append(asyncio.run_coroutine_threadsafe(send(), self._client.loop.asyncio_loop))
