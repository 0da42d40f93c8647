"""Solves a stream of positions on many cores or machines."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

from fishcore._engine.evaluation import checked_player
from fishcore._engine.limits import DEFAULT_MEMORY, Time
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver, solve
from fishcore._game.position import Position, as_position
from fishcore._parallel.dask import fitted_to_worker
from fishcore._parallel.executors import check_executor
from fishcore._parallel.ordered import map_in_order
from fishcore._util.checks import check_iterable, whole_number
from fishcore._util.cores import MAX_THREADS, usable_cores
from fishcore._util.errors import reworded
from fishcore._util.pickling import publish

# Long enough to hide what a task costs: tens of microseconds on a thread, and milliseconds through a scheduler.
_THREAD_TASK_SECONDS = 0.01
_REMOTE_TASK_SECONDS = 0.25
_FINISHED = Position.parse("A1B1C1D1...." + "/........" * 7)


def solve_many(
    positions: Iterable[Position | str],
    *,
    time: Time = ...,
    depth: int | None = None,
    nodes: int | None = None,
    player: int | str | None = None,
    goal: str = "margin",
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    workers: int | None = None,
    executor: Executor | None = None,
    coalition: bool = True,
) -> Generator[Solution, None, None]:
    """Yield a Solution for each Position or text, in order. Only a bounded number are read ahead.

    The options of `solve` apply to each position by itself, except that `threads` is one by default.
    A bad position raises in its turn. Closing the iterator stops the searches.

    workers: how many positions are solved at once; by default enough to fill the cores or the executor.
    executor: any concurrent.futures.Executor, which is left running. By default, threads of this process.
    """
    check_iterable("positions", positions, "positions or their texts")
    check_executor(executor)
    threads = 1 if threads is None else threads
    options: dict[str, Any] = {"time": time, "depth": depth, "nodes": nodes, "goal": goal, "coalition": coalition}
    Solver(threads=threads, memory=memory).solve(_FINISHED, player=player, **options)  # refuses a bad option now
    if workers is not None:
        workers = whole_number("workers", workers, 1, MAX_THREADS if executor is None else 10**6)
    elif executor is None:
        workers = max(1, usable_cores() // int(threads))
    search = partial(_solve, player=player, threads=threads, memory=memory, **options)
    return _solutions(search, _checked(iter(positions), player), executor, workers)


publish("fishcore", solve_many)


def _solve(position: Position, memory: int, **options: Any) -> Solution:
    return solve(position, memory=max(1, fitted_to_worker(int(memory) << 20, for_each_thread=True) >> 20), **options)


def _checked(source: Iterator[Any], player: int | str | None) -> Iterator[Position]:
    for index, item in enumerate(source):
        with reworded(f"positions[{index}]"):
            checked_player(position := as_position(item), player)
        yield position


def _solutions(
    search: Callable[..., Solution], positions: Iterator[Position], executor: Executor | None, workers: int | None
) -> Generator[Solution, None, None]:
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(workers, thread_name_prefix="solve_many"))
        task_seconds = _REMOTE_TASK_SECONDS
        if isinstance(pool, ThreadPoolExecutor):
            # A search may have no time limit, and Python waits for a pool's threads before it runs `atexit` or closes a
            # forgotten iterator. An idle pool's thread ends at that moment, as well as with this block.
            idle = stack.enter_context(ThreadPoolExecutor(1)).submit(threading.current_thread).result()
            search, task_seconds = partial(_search_while, idle, search), _THREAD_TASK_SECONDS
        yield from map_in_order(search, positions, pool, workers, task_seconds)


def _search_while(idle: threading.Thread, search: Callable[..., Solution], position: Position) -> Solution:
    def check(_: object) -> None:
        if not idle.is_alive():
            raise CancelledError

    check(None)
    return search(position, progress=check)
