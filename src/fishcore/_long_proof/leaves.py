"""What runs on a worker: one leaf at a time for each thread, on tables that the process keeps."""

import threading
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fishcore import _core
from fishcore._game.position import Position
from fishcore._parallel.dask import fitted_to_worker

_lock = threading.Lock()
_cancelled: deque[tuple[str, int]] = deque(maxlen=4096)  # the word may come before its job, or after it


class Run(NamedTuple):
    name: str
    root: Position
    memory: int
    threads: int
    leaf_nodes: int | None


class Leaf(NamedTuple):
    run: Run
    job: int
    worker: int
    position: Position
    question: "_core._Job"
    budget: int


@lru_cache(maxsize=1)  # the tables of a second proof would break the limit on memory
def _solver_for(root: Position, memory: int) -> _core.LeafSolver:
    return _core.LeafSolver(root._state, fitted_to_worker(memory, for_each_thread=False))


def solve_leaf(leaf: Leaf) -> "_core._JobResult":
    run, job, _, position, question, budget = leaf
    with _lock:
        solver = _solver_for(run.root, run.memory)
    return solver.solve(position._state, question, budget, run.threads, lambda: (run.name, job) in _cancelled.copy())


def cancel(jobs: Iterable[tuple[str, int]]) -> None:
    _cancelled.extend(jobs)


def forget() -> None:
    _solver_for.cache_clear()
