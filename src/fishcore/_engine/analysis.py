"""Values every move of a position, sharing one budget between them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING

from fishcore import _core
from fishcore._engine.limits import Limits
from fishcore._engine.solution import Solution, solution_from
from fishcore._game.moves import Move
from fishcore._game.position import Position

if TYPE_CHECKING:
    from fishcore._core import _Report

# The part of the remaining budget that each round may spend. The short first round proves the easy moves, so that
# the second can divide the rest among the hard ones. The third hands out what the second left over.
_ROUNDS = (1 / 8, 1, 1)


class Analysis:
    def __init__(
        self,
        engine: _core.Engine,
        position: Position,
        player: int,
        limits: Limits,
        outcome_only: bool,
        progress: Callable[[list[Solution]], object] | None,
        began: float,
    ) -> None:
        self._engine = engine
        self._position = position
        self._player = player
        self._limits = limits
        self._outcome_only = outcome_only
        self._progress = progress
        self._began = began
        self._found: dict[Move, Solution] = {}
        self._nodes = 0

    def run(self) -> list[Solution]:
        # A glance at every move first, so that the list is whole however early the budget ends.
        for move in self._position.legal_moves():
            self._search(move, Limits(self._share(1).seconds, 0, None, 1), None)
        self._tell()
        unlimited = self._limits.seconds is None and self._limits.nodes is None
        for part in (1,) if unlimited else _ROUNDS:
            waiting = [found.line[0] for found in self._ranked() if not self._is_settled(found)]
            for done, move in enumerate(waiting):
                share = self._share(part / (len(waiting) - done * part))
                if share.seconds != 0 and share.nodes != 0:
                    self._search(move, share, self._tell if self._progress else None)
        return self._ranked()

    def _share(self, fraction: float) -> Limits:
        """The limits for the position after a move, given this fraction of what is left."""
        seconds, depth, nodes, threads = self._limits
        return Limits(
            None if seconds is None else max(0.0, self._began + seconds - perf_counter()) * fraction,
            None if depth is None else depth - 1,
            None if nodes is None else int(max(0, nodes - self._nodes) * fraction),
            threads,
        )

    def _search(self, move: Move, limits: Limits, tell: Callable[[], None] | None) -> None:
        began, earlier = perf_counter(), self._found.get(move)

        def keep(report: _Report) -> None:
            line, exact, margin, lower, upper, depth, nodes = report
            report = [move._code, *line], exact, margin, lower, upper, depth + 1, nodes
            found = solution_from(report, self._position, self._player, perf_counter() - began)
            self._found[move] = found if earlier is None else _combined(earlier, found)
            if tell:
                tell()

        after = self._position.play(move)._state
        report = self._engine.solve(after, self._player, *limits, self._outcome_only, keep if tell else None)
        self._nodes += report[-1]
        keep(report)

    def _is_settled(self, found: Solution) -> bool:
        deep_enough = self._limits.depth is not None and found.depth >= self._limits.depth
        return found.exact or deep_enough or (self._outcome_only and found.outcome is not None)

    def _ranked(self) -> list[Solution]:
        return sorted(self._found.values(), key=lambda found: (found.margin, found.lower), reverse=True)

    def _tell(self) -> None:
        if self._progress:
            self._progress(self._ranked())


def _combined(earlier: Solution, later: Solution) -> Solution:
    """Both searches' bounds hold. The line and the estimate come from the one that got further."""
    best = max(later, earlier, key=lambda found: (found.exact, found.outcome is not None, found.depth))
    lower, upper = max(earlier.lower, later.lower), min(earlier.upper, later.upper)
    return replace(
        best,
        margin=min(max(best.margin, lower), upper),
        lower=lower,
        upper=upper,
        nodes=earlier.nodes + later.nodes,
        seconds=earlier.seconds + later.seconds,
    )
