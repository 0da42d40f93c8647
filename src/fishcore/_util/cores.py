"""How many threads or workers this process can keep busy."""

import os
from contextlib import suppress
from functools import cache

MAX_THREADS = 1024
_QUOTAS = ("/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu/cpu.cfs_quota_us")


def usable_cores() -> int:
    """Those that the process may run on, or as many as its container's CPU quota pays for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _quota())


@cache
def _quota() -> int:
    """Loky takes longer to load than all of fishcore, so it is asked only where some quota is set."""
    for name in _QUOTAS:
        with suppress(OSError), open(name, "rb") as file:  # noqa: PTH123  (pathlib is slow to load too)
            if file.read(1).isdigit():
                import loky

                return min(int(loky.cpu_count()), MAX_THREADS)
    return MAX_THREADS
