"""The limits of a search, checked and with their defaults filled in."""

from types import EllipsisType
from typing import NamedTuple

from fishcore._util.checks import MAX_DEPTH, number, whole_number
from fishcore._util.cores import MAX_THREADS, usable_cores

# Anything past these is taken for a slip.
MAX_SECONDS = 10**8
MAX_NODES = 10**18
MAX_MEMORY = 2**20

DEFAULT_MEMORY = 256
SECONDS_TO_SOLVE = 5.0
SECONDS_TO_MOVE = 1.0
GOALS = ("margin", "outcome")

Time = float | None | EllipsisType  # `...` is "left out", since None means "until proven"


class Limits(NamedTuple):
    seconds: float | None
    depth: int | None
    nodes: int | None
    threads: int


def checked_limits(time: Time, depth: int | None, nodes: int | None, threads: int | None, usual_time: float) -> Limits:
    counted = depth is not None or nodes is not None
    if isinstance(time, EllipsisType):
        time = None if counted else usual_time
    seconds = None if time is None else number("time", time, 0, MAX_SECONDS)
    return Limits(
        seconds,
        None if depth is None else whole_number("depth", depth, 1, MAX_DEPTH),
        None if nodes is None else whole_number("nodes", nodes, 1, MAX_NODES),
        checked_threads(threads) or (1 if counted else usable_cores()),
    )


def checked_threads(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)


def memory_bytes(memory: int) -> int:
    return whole_number("memory (MiB)", memory, 1, MAX_MEMORY) << 20
