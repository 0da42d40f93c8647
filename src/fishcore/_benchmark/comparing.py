"""Compares a run with a saved one."""

import json
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from fishcore._benchmark.measuring import FORMAT, Run
from fishcore._util.errors import NotationError

_MOST_BYTES = 1 << 20
_SLOWEST, _FASTEST = 1e-6, 1e15  # no machine is beyond these, and no ratio within them overflows
_SHORTEST = 1e-3  # seconds; anything quicker measures the call more than the search


def load_run(path: Path) -> Run:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES)
    try:
        run: Run = json.loads(data)
        usable = all(run[name] == value for name, value in FORMAT.items()) and all(
            _SLOWEST < figure < _FASTEST for figures in _speeds(run).values() for figure in figures.values()
        )
        if usable and {"fishcore_version", "cpu_path", "threads", "signature"} <= run.keys():
            return run
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        pass
    raise NotationError(f"{path} is not a run saved by this format of fishcore bench --json")


def compare(run: Run, saved: Run) -> dict[str, dict[str, float]]:
    """For each measure, how many times as fast `run` is: the geometric mean and spread over the shared samples."""
    comparison = {}
    before = _speeds(saved)
    for name, speeds in _speeds(run).items():
        ratios = [speed / before[name][sample] for sample, speed in speeds.items() if sample in before[name]]
        if ratios:
            spread = {"lowest": min(ratios), "highest": max(ratios), "samples": len(ratios)}
            comparison[name] = {"ratio": geometric_mean(ratios)} | spread
    return comparison


def _speeds(run: Run) -> dict[str, dict[Any, float]]:
    """Every sample of each measure, with more meaning faster."""

    def inverted(times: dict[str, list[float | None]]) -> dict[Any, float]:
        return {
            (name, index): 1 / seconds
            for name, series in times.items()
            for index, seconds in enumerate(series)
            if seconds is not None and seconds >= _SHORTEST
        }

    searches = run["searches"].items()
    return {
        "nodes_per_second": {name: search["nodes_per_second"] for name, search in searches},
        "seconds_to_depth": inverted({name: search["seconds_to_depth"] for name, search in searches}),
        "seconds_to_prove": inverted(run["seconds_to_prove"]),
    }
