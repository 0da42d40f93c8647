"""Times the solver on the fixed positions of positions.txt."""

from collections.abc import Callable
from importlib.resources import files
from statistics import median
from typing import Any

from fishcore import _core
from fishcore._engine.solver import solve
from fishcore._game.position import Position
from fishcore._util.checks import MAX_DEPTH
from fishcore._util.version import __version__

FORMAT = {"format": "fishcore-bench", "version": 1}
SECOND = 1.0  # the longest that one search takes
BUDGETS = ("0.1", "1")

_SIGNATURE_DEPTH = 4
_SIGNATURE_SIZE = 26

Run = dict[str, Any]


def measure(threads: int, announce: Callable[[str], object]) -> Run:
    openings, endings = _positions()
    searches = {}
    for name, position in openings.items():
        announce(f"Searching the {name} position")
        searches[name] = _search(position, threads)
    proofs: dict[str, list[float | None]] = {}
    largest = None
    for size, positions in endings.items():
        announce(f"Proving {size} free floes")
        solutions = [solve(position, time=SECOND, threads=threads) for position in positions]
        proofs[str(size)] = [solution.seconds if solution.exact else None for solution in solutions]
        if 2 * sum(solution.exact for solution in solutions) < len(solutions):
            break
        largest = size
    announce("Counting the signature's nodes")
    return FORMAT | {
        "fishcore_version": __version__,
        "cpu_path": _core.CPU_PATH,
        "threads": threads,
        "signature": signature(),
        "nodes_per_second": median(search["nodes_per_second"] for search in searches.values()),
        "largest_size_proven": largest,
        "searches": searches,
        "seconds_to_prove": proofs,
    }


def signature() -> int:
    """The nodes of a fixed piece of work. It changes only when the search does."""
    openings, endings = _positions()
    estimates = [solve(position, depth=_SIGNATURE_DEPTH) for position in openings.values()]
    proofs = [solve(position, time=None, threads=1) for position in endings[_SIGNATURE_SIZE]]
    return sum(solution.nodes for solution in estimates + proofs)


def _search(position: Position, threads: int) -> dict[str, Any]:
    seconds_to_depth: list[float] = []
    nodes = 0
    for depth in range(1, MAX_DEPTH):
        solution = solve(position, depth=depth, time=SECOND, threads=threads)
        if solution.depth < depth:
            break
        seconds_to_depth.append(solution.seconds)
        nodes += solution.nodes
    return {
        "depth_at": {budget: solve(position, time=float(budget) * SECOND, threads=threads).depth for budget in BUDGETS},
        "seconds_to_depth": seconds_to_depth,
        "nodes_per_second": (nodes + solution.nodes) / (sum(seconds_to_depth) + solution.seconds),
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
