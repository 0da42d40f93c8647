"""The search behind a verdict: an analysis that spends its effort on the best move and on the one that is judged."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import Any

from fishcore._engine.limits import Limits
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._util.checks import true_or_false


class Ranking:
    """The furthest that each move of a position has been searched, for the player to move."""

    def __init__(
        self, solver: Solver, position: Position, coalition: bool, progress: Callable[[Any], object] | None
    ) -> None:
        self._solver, self._position, self._progress = solver, position, progress
        # Rivals who share no ice have no way to combine, and then the margins can be proven.
        self.coalition = true_or_false("coalition", coalition) or position.players == 2 or not position.contested_floes
        self.moves: dict[Move, Solution] = {}
        self.nodes = 0
        self.finished = False  # the moves that were asked about can be searched no further

    def search(self, limits: Limits, move: Move | None = None, top: int = 1, estimate: bool = True) -> list[Solution]:
        """All the moves, best first. Most of the effort goes to the `top` ones and to `move`."""
        self._began, self._limits, self._left = perf_counter(), limits, 1.0
        if limits.depth:
            self._analyze(1, depth=limits.depth)
            return self._ranked()
        estimate &= self.coalition
        listed = top if self.coalition else None  # a tree search needs no telling, and counts its nodes by move
        leaders = [each.move for each in self._analyze(1 / 4, top=listed)[:top]]
        apart = move not in (None, *leaders)
        self._analyze(0)
        share = 1 / 4 if estimate and not self._is_proven(None, top) else self._left
        self._analyze(share, **{"only": [leaders[0], move]} if apart else {"top": listed})
        if self.coalition:
            self._analyze(0)
            self.finished = self._is_proven(move, top)
        if estimate and not self.finished:
            if any(self._position.in_hand):  # every placement's chance is shown
                self._analyze(1 / 8)
            self._estimate(move, top)
        return self._ranked()

    def _is_proven(self, move: Move | None, top: int) -> bool:
        last = (ranked := self._ranked())[:top][-1]
        return all(
            each.exact or (rank >= top and each.move != move and each.upper <= last.margin)
            for rank, each in enumerate(ranked)
        )

    def _estimate(self, move: Move | None, top: int) -> None:
        """A proof that fails leaves shallow estimates. One search of the position goes deeper than one of each move."""
        root = self._solver.solve(
            self._position, depth=self._position.free_floes - 1 or 1, **self._part(self._left / 2)
        )
        self.nodes += root.nodes
        rivals = [
            each.move
            for rank, each in enumerate(self._ranked())
            if rank < top or each.expected_fish > root.expected_fish
        ]
        self._analyze(self._left, depth=max(1, root.depth), only=[*filter(None, [root.move, move, *rivals])])

    def _analyze(self, share: float, **options: Any) -> list[Solution]:
        """With a `share` of 0 it only reads what the Solver has kept."""
        part = self._part(share)
        found = self._solver.analyze(self._position, coalition=self.coalition, **part, **options)
        self.moves |= {new.line[0]: _joined(new, self.moves.get(new.line[0], new)) for new in found}
        if "depth" in options:
            self.nodes += sum(each.nodes for each in found)
        elif share:
            used, self.finished = effort(found, part["nodes"])
            self.nodes += used
        return found

    def _part(self, share: float) -> dict[str, Any]:
        seconds, _, nodes, _ = self._limits
        seconds = seconds and max(0.0, self._began + seconds - perf_counter()) * share / self._left
        self._left = max(self._left - share, 1e-9)
        nodes = (nodes and max(1, int(nodes * share))) if share else 1
        return {"time": seconds, "nodes": nodes, "progress": self._progress}

    def _ranked(self) -> list[Solution]:
        return sorted(self.moves.values(), key=merit, reverse=True)


def effort(found: list[Solution], nodes: int | None) -> tuple[int, bool]:
    """What a search that was allowed these `nodes` has used of them, and whether it has nothing left to learn."""
    used = sum(each.nodes for each in found)  # of the moves that are listed
    finished = all(each.exact for each in found) or (not found[0].coalition and 2 * used < (nodes or 0))
    return used if finished else nodes or used, finished


def merit(solution: Solution) -> tuple[object, ...]:
    """The order of `analyze`."""
    return 0 if solution.coalition else solution.chance, solution.margin, solution.expected_fish, solution.exact


def _joined(new: Solution, old: Solution) -> Solution:
    return narrowed(*sorted([new, old], key=lambda each: (not each.exact, each.error)))


def narrowed(best: Solution, other: Solution) -> Solution:
    """The `best` estimate of a move, within both searches' bounds. These hold for that move, whatever follows it."""
    lower, upper = max(best.lower, other.lower), min(best.upper, other.upper)
    found = replace(best, lower=lower, upper=upper, margin=min(max(best.margin, lower), upper))
    return found if found.outcome == best.outcome else replace(found, _chances=None)
