"""How many threads or workers this process can keep busy."""

import os
from contextlib import suppress
from functools import cache

MAX_THREADS = 1024
_QUOTAS = ("/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu/cpu.cfs_quota_us")


def usable_cores(*, at_once: bool = False) -> int:
    """Those that the process may run on, or as many as its container's CPU quota pays for.

    Learning a quota takes a tenth of a second. Until that is done, a caller who needs the answer `at_once` is told 1.
    """
    if at_once and _has_quota() and not _quota.cache_info().currsize:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _quota())


@cache
def _quota() -> int:
    """Loky takes longer to load than all of fishcore, so it is asked only where some quota is set."""
    if not _has_quota():
        return MAX_THREADS
    import loky

    return min(int(loky.cpu_count()), MAX_THREADS)


@cache
def _has_quota() -> bool:
    for name in _QUOTAS:
        with suppress(OSError), open(name, "rb") as file:  # noqa: PTH123  (pathlib is slow to load too)
            if file.read(1).isdigit():
                return True
    return False
