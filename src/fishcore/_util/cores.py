"""How many threads or workers this process can keep busy."""

import os

MAX_THREADS = 1024


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_THREADS)
