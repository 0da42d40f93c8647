"""Compares two runs."""

import json
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from fishcore._benchmark.measuring import FORMAT, Run
from fishcore._util.errors import NotationError
from fishcore._util.migrations import bench_rounds
from fishcore._util.reading import read_text

_MOST_BYTES = 1 << 20
_SLOWEST, _FASTEST = 1e-6, 1e15  # no machine is beyond these, and no ratio within them overflows
_SHORTEST = 1e-3  # seconds; anything quicker measures the call more than the search

# How many times too long a run's times may be, though its rounds agree.
_QUIET = 1.05
_ONE_ROUND = 1.25
_BUSY = 1.6  # besides the time spent waiting for a core
_LEAST_ROUNDS = 3


def load_run(path: Path) -> Run:
    try:
        with path.open("rb") as file:
            run: Run = json.loads(read_text(file, _MOST_BYTES, "it is too long"))
        figures = [figure for each in _speeds(run).values() for figure in each.values()]
        figures += [1 / seconds for series in bench_rounds(run).values() for seconds in series] + [_allowance(run)]
        usable = all(run[name] == value for name, value in FORMAT.items())
        usable &= all(_SLOWEST < figure < _FASTEST for figure in figures) and isinstance(
            run.get("position"), str | None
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


def judge(run: Run, saved: Run) -> dict[str, Any]:
    """Whether `run` is faster or slower at the work that both did: only if every round of it is, beyond their noise."""
    now, before = bench_rounds(run), bench_rounds(saved)
    shared = [name for name in now if name in before]
    shared = [name for name in shared if min(*now[name], *before[name]) >= _SHORTEST] or shared
    if not shared:
        raise NotationError("the two runs have no search in common")
    ours, theirs = (
        [geometric_mean(times) for times in zip(*(rounds[name] for name in shared), strict=False)]
        for rounds in (now, before)
    )
    lowest, highest = min(theirs) / max(ours) / _allowance(saved), max(theirs) / min(ours) * _allowance(run)
    verdict = "faster" if lowest > 1 else "slower" if highest < 1 else "within noise"
    return {"result": verdict, "ratio": median(theirs) / median(ours), "lowest": lowest, "highest": highest}


def is_busy(run: Run) -> bool:
    return "load" in run and bool(run["load"]["busy"])


def has_few_rounds(run: Run) -> bool:
    return min(map(len, bench_rounds(run).values())) < _LEAST_ROUNDS


def _allowance(run: Run) -> float:
    if is_busy(run):
        return _BUSY / float(run["load"]["own_share"])
    return _ONE_ROUND if has_few_rounds(run) else _QUIET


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
