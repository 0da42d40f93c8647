"""A long proof's loop: the core's manager chooses, the workers solve, and the store remembers."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from fishcore import _core
from fishcore._engine.limits import DEFAULT_MEMORY, GOALS, MAX_NODES, MAX_SECONDS, checked_threads, memory_bytes
from fishcore._engine.solution import Solution, solution_from
from fishcore._game.position import Position, state_of
from fishcore._long_proof.leaves import Leaf
from fishcore._long_proof.store import Contents, Row, Store, Totals, key_of
from fishcore._long_proof.workers import Workers, workers_of
from fishcore._parallel.dask import connect
from fishcore._parallel.executors import check_executor
from fishcore._util.checks import check_progress, number, one_of, whole_number
from fishcore._util.cores import usable_cores
from fishcore._util.errors import ArgumentError, FishcoreError, WrongTypeError, quoted
from fishcore._util.files import StrPath
from fishcore._util.pickling import publish

if TYPE_CHECKING:
    from fishcore._core import _Facts, _JobResult

_SAVE_SECONDS = 0.2
_SAVING_SHARE = 0.05  # of the time, on a slow disk
_REPORT_SECONDS = 0.1


@dataclass(frozen=True, repr=False)
class Progress(Solution):
    """The Solution so far, with how far the proof has come."""

    leaves_done: int = 0  # in all runs
    leaves_open: int = 0
    total_nodes: int = 0  # in all runs
    nodes_left: float = 0  # a rough guess, for the margin that is being tested


def prove(
    position: Position,
    *,
    store: StrPath,
    goal: str = "margin",
    time: float | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    executor: Executor | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    leaf_nodes: int | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """Prove a two-player position as `solve` does, in a file from which the same call goes on after any interruption.

    store: the file. It is made if it is missing, and a finished one answers at once.
    goal: "margin", or "outcome" to stop as soon as win, draw or loss is proven.
    time: seconds for this call; by default until proven.
    threads: for each leaf. By default every core, and one on an executor.
    memory: the most that the tables of each process may take, in MiB.
    executor: any concurrent.futures.Executor, which is left running. By default the leaves are solved here.
    scheduler: in place of an executor, the address of a Dask scheduler. Related leaves then go to the same worker.
    workers: the most leaves at once; by default enough to fill the executor.
    leaf_nodes: a leaf that takes more nodes is split. By default this grows as the run goes on.
    progress: is given the Solution so far, with `leaves_done`, `leaves_open`, `total_nodes` and `nodes_left`.
    """
    began = monotonic()
    if state_of(position).players != 2:
        raise ArgumentError(f"a long proof is for two players, and this position has {position.players}: use solve")
    outcome_only = one_of("goal", goal, GOALS) == "outcome"
    seconds = inf if time is None else number("time", time, 0, MAX_SECONDS)
    embedded = _is_embedded(executor, scheduler, workers)
    threads = checked_threads(threads) or (usable_cores() if embedded else 1)
    table_bytes = memory_bytes(memory)
    at_once = None if workers is None else whole_number("workers", workers, 1, 10**6)
    budget = None if leaf_nodes is None else whole_number("leaf_nodes", leaf_nodes, 1, MAX_NODES)
    check_progress(progress)
    with ExitStack() as stack:
        file = stack.enter_context(closing(Store(store, create=True)))
        run = _Run(position, outcome_only, file, began, seconds, progress)
        if run.has_work():
            file.claim()
            run.save()
            if scheduler is not None:
                executor = stack.enter_context(connect(scheduler))
            run.work(workers_of(executor, at_once, position, table_bytes), table_bytes, threads, budget)
        run.report()
        return run.status()[0]


publish("fishcore", prove)


def _is_embedded(executor: Executor | None, scheduler: str | None, workers: int | None) -> bool:
    check_executor(executor)
    if scheduler is not None and not isinstance(scheduler, str):
        raise WrongTypeError(f"scheduler must be an address, not {quoted(scheduler)}")
    if executor is not None and scheduler is not None:
        raise ArgumentError("give an executor or a scheduler, not both")
    embedded = executor is None and scheduler is None
    if embedded and workers is not None:
        raise ArgumentError("workers is for an executor or a scheduler: on this machine, set threads")
    return embedded


def _restored(contents: Contents, outcome_only: bool, store: Store) -> _core.ProofManager:
    if contents.altered:
        raise store.damaged("an entry does not match its checksum")
    unused = dict(contents.rows)

    def facts_of(state: _core.Position) -> _Facts:
        if (row := unused.pop(key_of(state), None)) is None:
            raise ValueError("a position of the tree is missing")
        return *row[2:8], bool(row.split), row.nodes

    try:
        manager = _core.ProofManager(contents.position._state, outcome_only, facts_of)
    except ValueError as error:
        raise store.damaged(error) from None
    if unused:
        raise store.damaged("it holds positions that are not in the tree")
    return manager


class _Run:
    def __init__(
        self,
        position: Position,
        outcome_only: bool,
        store: Store,
        began: float,
        seconds: float,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        contents = store.read()
        if contents is None:
            self.manager = _core.ProofManager(position._state, outcome_only, None)
        elif contents.position != position and not contents.altered:
            raise ArgumentError(
                f"{store.name} is the store of another position, and is left as it is: {contents.position}"
            )
        else:
            self.manager = _restored(contents, outcome_only, store)
        self._position = position
        self._stored_position = contents.position if contents else position  # its text may give another size
        self._store = store
        self._earlier = contents.totals if contents else Totals()
        self._leaves = self._nodes = 0
        self._began, self._end = began, began + seconds
        self._progress = progress
        self._save_due = self._report_due = 0.0
        self._changed, self._saving = True, False
        self._unsaved = self.manager.unsaved()

    def has_work(self) -> bool:
        return bool(self._unsaved) or not self.manager.is_finished()

    def work(self, workers: Workers, memory: int, threads: int, leaf_nodes: int | None) -> None:
        manager, run = self.manager, os.urandom(8).hex()
        with ExitStack() as stack:
            stack.callback(lambda: workers.close(manager.is_finished()))
            stack.push(lambda _, error, __: self._save_after(error))
            while not self._tick() and not manager.is_finished():
                workers.cancel(manager.pointless())
                for job, worker, state, question, budget in manager.assign(workers.idle(), leaf_nodes):
                    leaf = Leaf(f"{run} {job}", self._position, memory, threads, Position(state), question, budget)
                    workers.start(job, worker, leaf)
                for job, result in workers.collect(self._tick):
                    self._finish(job, result)

    def _finish(self, job: int, result: _JobResult | None) -> None:
        try:
            self.manager.finish(job, result)
        except ValueError as error:
            raise FishcoreError(
                f"{error}, so a worker or its machine has given a wrong answer. "
                f"{self._store.name} holds what came before: verify it, and then go on"
            ) from None
        self._changed = True
        if result:
            self._leaves += result[0] is not None
            self._nodes += result[-1]

    def _save_after(self, error: BaseException | None) -> None:
        if not isinstance(error, ValueError | MemoryError):  # these may leave the tree half changed
            self.save()

    def status(self) -> tuple[Solution, int, float]:
        report, leaves_open, nodes_left = self.manager.status(self._nodes, monotonic() - self._began)
        return solution_from(report, self._position, self._position.turn, True), leaves_open, nodes_left

    def report(self) -> None:
        if self._progress:
            solution, leaves_open, nodes_left = self.status()
            leaves, nodes, _ = self._totals()
            self._progress(
                Progress(
                    **vars(solution),
                    leaves_done=leaves,
                    leaves_open=leaves_open,
                    total_nodes=nodes,
                    nodes_left=nodes_left,
                )
            )
        self._report_due = monotonic() + _REPORT_SECONDS

    def _tick(self) -> bool:
        """True when the time is up."""
        if monotonic() >= self._save_due:
            self.save()
        if monotonic() >= self._report_due:
            self.report()
        return monotonic() >= self._end

    def _totals(self) -> Totals:
        leaves, nodes, milliseconds = self._earlier
        return Totals(
            leaves + self._leaves, nodes + self._nodes, milliseconds + int(1000 * (monotonic() - self._began))
        )

    def save(self) -> None:
        # The manager names a change only once. After a save that was cut short, another would leave gaps in the tree.
        if self._saving or not self._changed:
            return
        began, self._saving = monotonic(), True
        changes, self._unsaved = self._unsaved + self.manager.unsaved(), []
        rows = [(key_of(state), Row(low, high, *map(int, facts))) for state, low, high, facts in changes]
        self._store.write(self._stored_position, self._totals(), rows)
        self._saving = self._changed = False
        self._save_due = began + max(_SAVE_SECONDS, (monotonic() - began) / _SAVING_SHARE)
