"""Times the solver on the fixed positions of positions.txt, or on one of the user's."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from statistics import median
from typing import Any

from fishcore import _core
from fishcore._benchmark.load import watch_load
from fishcore._engine.solution import Solution
from fishcore._engine.solver import solve
from fishcore._game.position import Position, state_of
from fishcore._util.version import __version__

FORMAT = {"format": "fishcore-bench", "version": 1}
SECOND = 1.0  # the longest that one search takes
BUDGETS = ("0.1", "1")
ROUNDS = 5

_LONGEST_REPEATED_PROOF = 0.25  # of SECOND, which keeps a run short
_OWN_PROOF = 5  # times SECOND, for a position of the user's
_SIGNATURE_DEPTH = 4
_SIGNATURE_SIZE = 26

Run = dict[str, Any]


class _Sample:
    """A fixed piece of work, with the seconds that it took in each round."""

    def __init__(self, search: Callable[..., Solution]) -> None:
        self.search, self.first = search, search()
        self.seconds = [self.first.seconds]


def measure(threads: int, announce: Callable[[str], object], rounds: int = ROUNDS, own: Position | None = None) -> Run:
    """Each time in the result is the least of its rounds, since a disturbance only ever adds to it."""
    openings, endings = _positions() if own is None else ({"yours": own}, {state_of(own).free.bit_count(): [own]})
    load = watch_load()
    depths, depth_at, proofs, largest = {}, {}, {}, None
    for name, position in openings.items():
        announce(f"Searching the position: {name}")
        depths[name] = _each_depth(position, threads)
        depth_at[name] = {each: solve(position, time=float(each) * SECOND, threads=threads).depth for each in BUDGETS}
    for size, positions in endings.items():
        announce(f"Proving {size} free floes")
        limit = SECOND * (1 if own is None else _OWN_PROOF)
        proofs[str(size)] = [_Sample(partial(solve, position, time=limit, threads=threads)) for position in positions]
        if 2 * sum(sample.first.exact and sample.seconds[0] <= SECOND for sample in proofs[str(size)]) < len(positions):
            break
        largest = size

    repeated = {f"{name}, depth {depth}": each for name in depths for depth, each in enumerate(depths[name], 1)}
    for label, samples in proofs.items():
        for number, each in enumerate(samples, 1):
            if each.first.exact and (own is not None or each.seconds[0] <= _LONGEST_REPEATED_PROOF * SECOND):
                repeated[f"{label} free floes, proof {number}"] = each
    for number in range(2, rounds + 1):
        announce(f"Round {number} of {rounds}")
        for each in repeated.values():
            each.seconds.append(each.search().seconds)

    announce("Counting the signature's nodes")
    searches = {name: {"depth_at": depth_at[name], **_speed(samples)} for name, samples in depths.items()}
    return FORMAT | {
        "fishcore_version": __version__,
        "cpu_path": _core.CPU_PATH,
        "threads": threads,
        "position": None if own is None else str(own),
        "load": load(),
        "signature": signature(),
        "nodes_per_second": median(search["nodes_per_second"] for search in searches.values()),
        "largest_size_proven": largest,
        "searches": searches,
        "seconds_to_prove": {
            size: [min(each.seconds) if each.first.exact else None for each in samples]
            for size, samples in proofs.items()
        },
        "rounds": {name: each.seconds for name, each in repeated.items()},
    }


def signature() -> int:
    """The nodes of a fixed piece of work. It changes only when the search does."""
    openings, endings = _positions()
    estimates = [solve(position, depth=_SIGNATURE_DEPTH) for position in openings.values()]
    proofs = [solve(position, time=None, threads=1) for position in endings[_SIGNATURE_SIZE]]
    return sum(solution.nodes for solution in estimates + proofs)


def _each_depth(position: Position, threads: int) -> list[_Sample]:
    """The depths that are reached in a second, up to the game's length: each move takes a free floe."""
    samples: list[_Sample] = []
    for depth in range(1, state_of(position).free.bit_count() + 1):
        sample = _Sample(partial(solve, position, depth=depth, time=SECOND, threads=threads))
        if samples and sample.first.depth < depth:
            break
        samples.append(sample)
        if sample.first.exact:
            break
    return samples


def _speed(depths: list[_Sample]) -> dict[str, Any]:
    seconds = [min(each.seconds) for each in depths]
    return {
        "seconds_to_depth": seconds,
        "nodes_per_second": max(1, sum(each.first.visited or 0 for each in depths)) / sum(seconds),
    }


def _positions() -> tuple[dict[str, Position], dict[int, list[Position]]]:
    """Those too big to prove by name, and the others by their number of free floes."""
    openings: dict[str, Position] = {}
    endings: dict[int, list[Position]] = {}
    for line in files(__package__).joinpath("positions.txt").read_text(encoding="utf-8").splitlines():
        label, text = line.split(": ")
        if label.isdigit():
            endings.setdefault(int(label), []).append(Position.parse(text))
        else:
            openings[label] = Position.parse(text)
    return openings, endings
