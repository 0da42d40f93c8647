"""Notices other work on the machine, which makes every time too long."""

from collections.abc import Callable
from time import perf_counter, process_time
from typing import Any

_LEAST_OWN_SHARE = 0.9
_MOST_OTHER_SHARE = 0.25  # busy cores slow an idle one too: they share its caches, and often half of its circuits


def watch_load() -> Callable[[], dict[str, Any]]:
    """Gives a function that tells the load since this call.

    `own_share` is the part of the time for which this process had a core, and `other_share` the part of the machine
    that other processes used.
    """
    import psutil  # here, because Pyodide has none

    def working_seconds() -> float:
        times = psutil.cpu_times()
        return sum(float(getattr(times, name, 0)) for name in ("user", "nice", "system", "steal"))

    wall, own, machine = perf_counter(), process_time(), working_seconds()

    def load() -> dict[str, Any]:
        seconds, used = perf_counter() - wall, process_time() - own
        own_share = min(1.0, used / seconds)
        other_share = max(0.0, working_seconds() - machine - used) / seconds / (psutil.cpu_count() or 1)
        busy = own_share < _LEAST_OWN_SHARE or other_share > _MOST_OTHER_SHARE
        return {"busy": busy, "own_share": own_share, "other_share": other_share}

    return load
