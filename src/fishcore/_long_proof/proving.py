"""A long proof's loop: the core's manager chooses, the workers solve, and the store remembers."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

from fishcore import _core
from fishcore._engine.limits import DEFAULT_MEMORY, GOALS, MAX_NODES, MAX_SECONDS, checked_threads, memory_bytes
from fishcore._engine.solution import Solution, solution_from
from fishcore._game.position import Position, as_position
from fishcore._long_proof.leaves import Run
from fishcore._long_proof.store import Row, Store, Totals
from fishcore._long_proof.workers import OnDask, OnExecutor, Results, results_here
from fishcore._parallel.dask import check_address, connect
from fishcore._parallel.executors import check_executor
from fishcore._util.checks import check_progress, number, one_of, whole_number
from fishcore._util.cores import usable_cores
from fishcore._util.errors import ArgumentError, FishcoreError
from fishcore._util.files import StrPath
from fishcore._util.pickling import publish

_SAVE_SECONDS = 0.2
_SAVING_SHARE = 0.05  # of the time, on a slow disk
_REPORT_SECONDS = 0.1
_ALWAYS_READ = 5000  # positions, whatever the time limit: a small finished store answers in full


@dataclass(frozen=True, repr=False)
class Progress(Solution):
    """The Solution so far, with how far the proof has come."""

    leaves_done: int = 0  # in all runs
    total_nodes: int = 0  # in all runs
    leaves_open: int = 0
    nodes_left: float = 0  # a guess, for the whole goal
    nodes_left_range: tuple[float, float] = 0, 0  # which holds four times in five


def prove(
    position: Position | str,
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
    progress: is given the Solution so far, with `leaves_done`, `leaves_open`, `total_nodes`, `nodes_left` and
        `nodes_left_range`.
    """
    began = monotonic()
    position = as_position(position)
    if position.players != 2:
        raise ArgumentError(f"a long proof is for two players, and this position has {position.players}: use solve")
    outcome_only = one_of("goal", goal, GOALS) == "outcome"
    seconds = inf if time is None else number("time", time, 0, MAX_SECONDS)
    check_executor(executor)
    if scheduler is not None:
        check_address(scheduler)
        if executor is not None:
            raise ArgumentError("give an executor or a scheduler, not both")
    embedded = executor is None and scheduler is None
    if embedded and workers is not None:
        raise ArgumentError("workers is for an executor or a scheduler: on this machine, set threads")
    threads = checked_threads(threads) or (usable_cores() if embedded else 1)
    at_once = None if workers is None else whole_number("workers", workers, 1, 10**6)
    budget = None if leaf_nodes is None else whole_number("leaf_nodes", leaf_nodes, 1, MAX_NODES)
    run = Run(os.urandom(8).hex(), position, memory_bytes(memory), threads, budget)
    check_progress(progress)
    with closing(Store(store, create=True)) as file, ExitStack() as stack:
        proof = _Proof(position, file, began, began + seconds, progress)
        if proof.restore(outcome_only):
            file.claim()
            proof.save()
            if scheduler is not None:
                results_of = OnDask(stack.enter_context(connect(scheduler)), at_once).results
            else:
                results_of = results_here if executor is None else OnExecutor(executor, at_once).results
            proof.work(results_of(proof.manager, run, proof.tick))
        return proof.report()


publish("fishcore", Progress, prove)


@dataclass
class _Proof:
    _position: Position
    _store: Store
    _began: float
    _end: float
    _progress: Callable[[Progress], object] | None
    _nodes = _read = 0
    _save_due = _report_due = 0.0
    _changed, _saving, _cut_short = True, False, False

    def restore(self, outcome_only: bool) -> bool:
        """True if there is work to do."""
        store, stored = self._store, self._store.read()
        self._stored_position, self._earlier = stored or (self._position, Totals())  # its text may give another size
        self._leaves = self._earlier.leaves
        if self._stored_position != self._position and not store.altered:
            raise ArgumentError(
                f"{store.name} is the store of another position, and is left as it is: {self._stored_position}"
            )
        try:
            self.manager = _core.ProofManager(self._position._state, outcome_only, stored and self._facts_of)
            self._unsaved = self.manager.unsaved()
        except ValueError as error:
            raise error if isinstance(error, FishcoreError) else store.damaged(error) from None
        if self._cut_short:
            logging.getLogger("fishcore").warning("The time ran out while the store was being read.")
            return False
        if stored and store.checked_size() != self._read:
            raise store.damaged("it holds positions that are not in the tree")
        return bool(self._unsaved) or not self.manager.is_finished()

    def _facts_of(self, key: str) -> tuple[int, ...]:
        found = self._store.entries("tree", key)
        if self._store.altered or not found:
            raise ValueError("an entry does not match its checksum" if self._store.altered else "a position is missing")
        row, self._read = Row(*found[0][1]), self._read + 1
        if row.split and self._read > _ALWAYS_READ and monotonic() >= self._end:
            self._cut_short = True  # its stored bounds stand in for all that is below it
            row = row._replace(own_lower=row.lower, own_upper=row.upper, split=0)
        return row[2:]

    def work(self, results: Results) -> None:
        with closing(results), ExitStack() as stack:
            # These two errors may leave the tree half changed.
            stack.push(lambda _, error, __: None if isinstance(error, ValueError | MemoryError) else self.save())
            for job, result in results:
                try:
                    self.manager.finish(job, result)
                except ValueError as error:
                    raise FishcoreError(
                        f"{error}, so a worker or its machine has given a wrong answer. "
                        f"{self._store.name} holds what came before: verify it, and then go on"
                    ) from None
                if result:
                    self._changed, self._nodes = True, self._nodes + result[-1]
                    self._leaves += result[0] is not None

    def report(self) -> Solution:
        nodes = self._earlier.nodes + self._nodes
        report, *left = self.manager.status(self._nodes, monotonic() - self._began, nodes)
        solution = solution_from(report, self._position, self._position.turn, True)
        if self._progress:
            fields: dict[str, Any] = dict(zip(Progress.__annotations__, (self._leaves, nodes, *left), strict=True))
            self._progress(Progress(**vars(solution), **fields))
        self._report_due = monotonic() + _REPORT_SECONDS
        return solution

    def tick(self) -> bool:
        """True when the time is up."""
        if monotonic() >= self._save_due:
            self.save()
        if self._progress and monotonic() >= self._report_due:
            self.report()
        return monotonic() >= self._end

    def save(self) -> None:
        # The manager names a change only once. After a save that was cut short, another would leave gaps in the tree.
        if self._saving:
            return
        began, self._saving = monotonic(), True
        self._store.watch()
        if self._changed:
            rows, self._unsaved = self._unsaved + self.manager.unsaved(), []
            milliseconds = self._earlier.milliseconds + int(1000 * (began - self._began))
            totals = Totals(self._leaves, self._earlier.nodes + self._nodes, milliseconds)
            self._store.write(self._stored_position, totals, rows)
        self._saving = self._changed = False
        self._save_due = began + max(_SAVE_SECONDS, (monotonic() - began) / _SAVING_SHARE)
