"""Times the solver on the fixed positions of positions.txt, or on the user's."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from itertools import groupby
from typing import Any

from fishcore import _core
from fishcore._benchmark.load import watch_load
from fishcore._benchmark.run import FORMAT, Benchmark, Search
from fishcore._engine.limits import MAX_SECONDS
from fishcore._engine.solver import solve
from fishcore._game.position import Position, unfinished
from fishcore._util.checks import check_iterable, check_progress, number, whole_number
from fishcore._util.cores import MAX_THREADS
from fishcore._util.errors import ArgumentError, reworded
from fishcore._util.version import __version__

ROUNDS = 5

# These are multiples of `time`.
_BUDGETS = (0.1, 1)
_LONGEST_REPEATED_PROOF = 0.25  # which keeps a run short
_OWN_PROOF = 5

_SIGNATURE_DEPTH = 4
_SIGNATURE_SIZE = 26


def bench(
    positions: Iterable[Position | str] | Position | str | None = None,
    *,
    time: float = 1,
    threads: int = 1,
    rounds: int = ROUNDS,
    progress: Callable[[str], object] | None = None,
) -> Benchmark:
    """Time the search to each depth and the proof, on these positions or on fixed ones.

    time: the seconds that one search may take. The proof of a position of yours gets five times as long.
    rounds: how often each finished search is timed. The least counts, since a disturbance only ever adds to it.
    progress: is told in words what is being measured.
    """
    time, rounds = number("time", time, 0, MAX_SECONDS // _OWN_PROOF), whole_number("rounds", rounds, 1, 100)
    threads = whole_number("threads", threads, 1, MAX_THREADS)
    check_progress(progress)
    own = {} if positions is None else _named(positions)
    estimated, proven = (own, own) if own else _fixed_positions()
    announce, load = progress or (lambda news: None), watch_load()
    searches: list[Search] = []
    repeated: list[tuple[Search, Position, dict[str, Any]]] = []

    def timed(name: str, position: Position, kind: str, **limits: Any) -> Search:
        found = solve(position, threads=threads, **limits).to_dict()
        search = {"name": name, "search": kind, "limit": limits[kind if kind == "depth" else "time"]}
        search |= {"free_floes": position.free_floes, "rounds": [found["seconds"]]}
        search |= {
            key: found[key] for key in ("position", "depth", "exact", "move", "expected_fish", "nodes", "visited")
        }
        if kind == "depth" and not found["exact"] and found["depth"] < limits["depth"]:
            return {}
        searches.append(search)
        if kind == "depth" or (
            kind == "proof" and found["exact"] and (own or found["seconds"] <= _LONGEST_REPEATED_PROOF * time)
        ):
            repeated.append((search, position, limits))
        return search

    for name, position in estimated.items():
        announce(f"Searching {name}")
        for depth in range(1, position.free_floes):  # one more asks for the proof
            if timed(name, position, "depth", depth=depth, time=time).get("exact", True):
                break
        for share in _BUDGETS:
            timed(name, position, "time", time=share * time)
    largest = None
    for floes, group in groupby(proven.items(), lambda item: item[1].free_floes):
        announce(f"Proving {floes} free floes")
        proofs = [timed(*item, "proof", time=time * (_OWN_PROOF if own else 1)) for item in group]
        if not own and 2 * sum(proof["exact"] for proof in proofs) < len(proofs):
            break
        largest = None if own else floes
    for turn in range(2, rounds + 1):
        announce(f"Round {turn} of {rounds}")
        for search, position, limits in repeated:
            search["rounds"].append(solve(position, threads=threads, **limits).seconds)
    run = FORMAT | origin(own.values(), threads) | {"load": load(), "signature": signature()}
    return Benchmark(run | {"largest_size_proven": largest, "searches": searches})


def origin(positions: Iterable[Position | str], threads: int) -> dict[str, Any]:
    """What a run measures, and with what."""
    build = {"fishcore_version": __version__, "cpu_path": _core.CPU_PATH}
    return build | {"threads": threads, "positions": list(map(str, positions)) or None}


def signature() -> int:
    """The nodes of a fixed piece of work. It changes only when the search does."""
    openings, endings = _fixed_positions()
    estimates = [solve(position, depth=_SIGNATURE_DEPTH) for position in openings.values()]
    proofs = [solve(each, time=None, threads=1) for each in endings.values() if each.free_floes == _SIGNATURE_SIZE]
    return sum(solution.nodes for solution in estimates + proofs)


def _named(positions: Iterable[Position | str] | Position | str) -> dict[str, Position]:
    given = [positions] if isinstance(positions, Position | str) else positions
    check_iterable("positions", given, "positions")
    named = {}
    for place, each in enumerate(given, 1):
        with reworded(name := f"position {place}"):
            named[name] = unfinished(each, "no search to measure")
    if not named:
        raise ArgumentError("positions is empty, so there is no search to measure")
    return named


def _fixed_positions() -> tuple[dict[str, Position], dict[str, Position]]:
    """Those too big to prove, and the others from the smallest up."""
    lines = files(__package__).joinpath("positions.txt").read_text(encoding="utf-8").splitlines()
    named = {name: Position.parse(text) for name, text in (line.split(": ") for line in lines)}
    openings = {name: named.pop(name) for name in list(named) if not name[0].isdigit()}
    return openings, named
