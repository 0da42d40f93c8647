"""What runs on a worker: one leaf at a time for each thread, on tables that the process keeps."""

import threading
from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from fishcore import _core
from fishcore._game.position import Position

if TYPE_CHECKING:
    from fishcore._core import _Job, _JobResult

_KEPT_PROOFS = 2

_lock = threading.Lock()
_solvers: dict[tuple[Position, int], _core.LeafSolver] = {}  # the latest last
_cancelled: deque[str] = deque(maxlen=4096)  # the word may come before its job, or after it


class Leaf(NamedTuple):
    name: str
    root: Position
    memory: int
    threads: int
    position: Position
    job: "_Job"
    budget: int


def solve_leaf(leaf: Leaf) -> "_JobResult":
    key = leaf.root, leaf.memory
    with _lock:
        solver = _solvers.pop(key) if key in _solvers else _core.LeafSolver(leaf.root._state, leaf.memory)
        _solvers[key] = solver
        for old in list(_solvers)[:-_KEPT_PROOFS]:
            del _solvers[old]

    def is_cancelled() -> bool:
        with _lock:
            return leaf.name in _cancelled

    return solver.solve(leaf.position._state, leaf.job, leaf.budget, leaf.threads, is_cancelled)


def cancel(names: Iterable[str]) -> None:
    with _lock:
        _cancelled.extend(names)


def forget(root: Position, memory: int) -> None:
    with _lock:
        _solvers.pop((root, memory), None)
