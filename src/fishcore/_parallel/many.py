"""Solves a stream of positions on many cores or machines."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

from fishcore._engine.limits import (
    DEFAULT_MEMORY,
    GOALS,
    SECONDS_TO_SOLVE,
    Time,
    checked_limits,
    memory_bytes,
)
from fishcore._engine.solution import Solution
from fishcore._engine.solver import solve
from fishcore._game.position import Position, state_of
from fishcore._parallel.executors import check_executor
from fishcore._parallel.ordered import map_in_order
from fishcore._util.checks import one_of, whole_number
from fishcore._util.cores import MAX_THREADS, usable_cores
from fishcore._util.errors import ArgumentError, FishcoreError, WrongTypeError, quoted
from fishcore._util.pickling import publish

# Long enough to hide what a task costs: tens of microseconds on a thread, and milliseconds through a scheduler.
_THREAD_TASK_SECONDS = 0.01
_REMOTE_TASK_SECONDS = 0.25


def solve_many(
    positions: Iterable[Position | str],
    *,
    time: Time = ...,
    depth: int | None = None,
    nodes: int | None = None,
    player: int | None = None,
    goal: str = "margin",
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[Solution, None, None]:
    """Yield a Solution for each Position or text, in order. Only a bounded number are read ahead.

    The options of `solve` apply to each position by itself, except that `threads` is one by default.
    A bad position raises in its turn. Closing the iterator stops the searches.

    workers: how many positions are solved at once; by default enough to fill the cores or the executor.
    executor: any concurrent.futures.Executor, which is left running. By default, threads of this process.
    """
    if isinstance(positions, str | bytes):
        raise WrongTypeError("positions must be an iterable of positions, not one text: use solve, or a list")
    try:
        source = iter(positions)
    except TypeError:
        raise WrongTypeError(f"positions must be iterable, not {quoted(positions)}") from None
    check_executor(executor)
    limits = checked_limits(time, depth, nodes, 1 if threads is None else threads, SECONDS_TO_SOLVE)
    memory_bytes(memory)
    options = {"time": limits.seconds, "depth": limits.depth, "nodes": limits.nodes, "threads": limits.threads}
    player = None if player is None else whole_number("player", player, 0, 3)
    options |= {"player": player, "memory": memory}
    if workers is not None:
        workers = whole_number("workers", workers, 1, MAX_THREADS if executor is None else 10**6)
    elif executor is None:
        workers = max(1, usable_cores() // limits.threads)
    search = partial(solve, goal=one_of("goal", goal, GOALS), **options)  # type: ignore[arg-type]
    return _solutions(search, _checked(source, player), executor, workers)


publish("fishcore", solve_many)


def _checked(source: Iterator[Any], player: int | None) -> Iterator[Position]:
    for index, item in enumerate(source):
        try:
            position = Position.parse(item) if isinstance(item, str) else item
            if (players := state_of(position).players) <= (player or 0):
                raise ArgumentError(f"player is {player}, but the players are 0 to {players - 1}")
        except FishcoreError as error:
            raise type(error)(f"positions[{index}]: {error}") from None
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
