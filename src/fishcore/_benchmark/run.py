"""A run of the benchmark: its stored form, its rows and words, and how it compares with another."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from statistics import geometric_mean, median
from typing import Any

from fishcore._benchmark.plotting import depth_svg
from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.files import printable
from fishcore._util.migrations import bench_run
from fishcore._util.text import count, table

FORMAT = {"format": "fishcore-bench", "version": 2}
Search = dict[str, Any]

_LEAST_SECONDS, _MOST_SECONDS = 1e-15, 1e9  # no search is beyond these, and no ratio within them overflows
_SHORTEST = 1e-3  # seconds; anything quicker measures the call more than the search
_COLUMNS = 4  # positions beside each other in a table

# How many times too long a run's times may be, though its rounds agree.
_QUIET = 1.05
_ONE_ROUND = 1.25
_BUSY = 1.6  # besides the time spent waiting for a core
_LEAST_ROUNDS = 3


@dataclass(frozen=True, repr=False)
class Benchmark:
    """A run of `fishcore.bench`. `str` gives its tables, and a notebook draws it."""

    _run: dict[str, Any]

    @staticmethod
    def from_dict(saved: dict[str, Any]) -> Benchmark:
        """Read what `to_dict` or `fishcore bench --json` gave, in any release."""
        with suppress(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
            run = bench_run(deepcopy(saved))
            found = Benchmark(run)
            times = [found._noise()[0], *(seconds for search in run["searches"] for seconds in search["rounds"])]
            usable = str(found) and found.to_svg() and all(isinstance(each, str) for each in run["positions"] or ())
            if usable and run.items() >= FORMAT.items() and all(_LEAST_SECONDS < n < _MOST_SECONDS for n in times):
                return found
        raise NotationError("it is not a run saved by fishcore bench --json, of this release or an earlier one")

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `fishcore bench --json` saves it."""
        estimates = [each for each in self._run["searches"] if each["search"] == "depth"]
        return deepcopy(self._run) | {"positions_per_second": _pace(estimates)}

    def rows(self) -> list[dict[str, Any]]:
        """One flat row for each search, ready for a data frame."""
        build = {name: self._run[name] for name in ("fishcore_version", "cpu_path", "threads")}
        return [
            each
            | {"rounds": len(each["rounds"]), "seconds": min(each["rounds"]), "positions_per_second": _pace([each])}
            | build
            for each in self._run["searches"]
        ]

    def compare(self, earlier: Benchmark) -> dict[str, dict[str, Any]]:
        """How many times as fast this run is: "to a depth", "to a proof" and "in all", where both did such work.

        Each has a `ratio`, the `lowest` and `highest` that noise allows, and "faster", "slower" or "within noise".
        """
        if self._run["positions"] != earlier._run["positions"]:
            raise ArgumentError("the two runs have the times of other positions, so there is nothing to compare")
        kinds = {"to a depth": ["depth"], "to a proof": ["proof"], "in all": ["depth", "proof"]}
        verdicts = {name: found for name, each in kinds.items() if (found := self._compared(earlier, *each))}
        if not verdicts:
            raise ArgumentError("the two runs have no search in common")
        return verdicts

    def to_svg(self, earlier: Benchmark | None = None) -> str:
        """Depth against time, with a line for each position. Those of an `earlier` run are dashed."""
        return depth_svg([(run._build(), run.rows()) for run in (self, earlier) if run])

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        parts = [self._build(), *self._tables()]
        if size := self._run["largest_size_proven"]:
            parts.append(f"Largest size proven in time: {size} free floes")
        text = "\n\n".join([*parts, f"Node signature: {self._run['signature']}"])
        return "\n".join(map(printable, text.split("\n")))

    def __repr__(self) -> str:
        return f"<Benchmark of {len(self._run['searches'])} searches: {self._build()}>"

    def _build(self) -> str:
        run = self._run
        return printable(
            f"fishcore {run['fishcore_version']}, CPU path {run['cpu_path']}, {count(run['threads'], 'thread')}"
        )

    def _tables(self) -> Iterator[str]:
        searches, columns = self._run["searches"], {}
        for name in dict.fromkeys(each["name"] for each in searches if each["search"] != "proof"):
            own = [each for each in searches if each["name"] == name]
            column = columns[name] = {
                f"depth at {each['limit']:g} s": str(each["depth"]) for each in own if each["search"] == "time"
            }
            column["positions a second"] = _pace_text([each for each in own if each["search"] == "depth"])
            column |= {f"time to depth {each['limit']}": _duration(each) for each in own if each["search"] == "depth"}
        for start in range(0, len(columns), _COLUMNS):
            names = list(columns)[start : start + _COLUMNS]
            labels = max((columns[name] for name in names), key=len)
            yield table(["", *names], *([label, *(columns[name].get(label, "") for name in names)] for label in labels))
        proofs = [each for each in searches if each["search"] == "proof"]
        rows = ([each["name"], _duration(each), _pace_text([each])] for each in proofs)
        yield table(["", "time to prove", "positions a second"], *rows)

    def _timed(self) -> dict[tuple[str, str, int], list[float]]:
        """The seconds in each round of the searches that finished, and were timed in every round."""
        done = list(filter(_finished, self._run["searches"]))
        rounds = max((len(each["rounds"]) for each in done), default=0)
        keys = ((each["search"], each["name"], each["limit"] if each["search"] == "depth" else 0) for each in done)
        return {key: each["rounds"] for key, each in zip(keys, done, strict=True) if len(each["rounds"]) == rounds}

    def _noise(self) -> tuple[float, str]:
        """How many times too long the times may be, and why if that is more than usual."""
        if (load := self._run.get("load")) and load["busy"]:
            return _BUSY / load["own_share"], "was made on a busy machine, so its times are too long: measure again"
        if min(map(len, self._timed().values()), default=0) < _LEAST_ROUNDS:
            return _ONE_ROUND, "has too few rounds to show its noise, so only a large difference from it counts"
        return _QUIET, ""

    def _compared(self, earlier: Benchmark, *kinds: str) -> dict[str, Any]:
        """A run is faster only if every round of it is, beyond the noise of both."""
        now, before = self._timed(), earlier._timed()
        shared = [key for key in now if key in before and key[0] in kinds]
        shared = [key for key in shared if min(*now[key], *before[key]) >= _SHORTEST] or shared
        if not shared:
            return {}
        ours, theirs = (
            list(map(geometric_mean, zip(*map(run.__getitem__, shared), strict=True))) for run in (now, before)
        )
        lowest, highest = min(theirs) / max(ours) / earlier._noise()[0], max(theirs) / min(ours) * self._noise()[0]
        result = "faster" if lowest > 1 else "slower" if highest < 1 else "within noise"
        return {"result": result, "ratio": median(theirs) / median(ours), "lowest": lowest, "highest": highest}


def _pace(searches: list[Search]) -> float | None:
    """Positions a second. Runs of 0.1.0 did not count them."""
    visited = [each["visited"] for each in searches]
    return None if not visited or None in visited else sum(visited) / sum(min(each["rounds"]) for each in searches)


def _pace_text(searches: list[Search]) -> str:
    return "" if (pace := _pace(searches)) is None else f"{pace:,.0f}"


def _duration(search: Search) -> str:
    return f"{1000 * min(search['rounds']):.2f} ms" if _finished(search) else "unproven"


def _finished(search: Search) -> bool:
    """Whether it is a fixed piece of work, and not one that the time cut off."""
    return bool(search["search"] == "depth" or (search["search"] == "proof" and search["exact"]))
