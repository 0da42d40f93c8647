"""How many threads or workers this process can keep busy."""

import os
from contextlib import suppress
from functools import cache

MAX_THREADS = 1024
_GROUP = "/sys/fs/cgroup"


def usable_cores() -> int:
    """Those that the process may run on, or as many as its container's CPU quota pays for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _quota(), MAX_THREADS)


@cache
def _quota() -> int:
    """The libraries that read it take longer to load than a short search may last."""
    for names in ["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]:
        with suppress(OSError, ValueError):  # no quota is "max", or -1
            quota, period = (int(word) for name in names for word in _words(name))
            if quota > 0:
                return -(-quota // period)
    return MAX_THREADS


def _words(name: str) -> list[bytes]:
    with open(f"{_GROUP}/{name}", "rb") as file:  # noqa: PTH123  (pathlib is slow to load too)
        return file.read().split()
