"""Finding where a game was lost."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from copy import copy
from dataclasses import dataclass, replace
from math import inf
from time import perf_counter

from fishcore._engine.evaluation import evaluate
from fishcore._engine.limits import DEFAULT_MEMORY, Limits, Time, checked_limits, memory_bytes
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._game.moves import Move
from fishcore._records.record import Record
from fishcore._review.findings import Findings
from fishcore._review.judging import Comparison, deciding_move, estimated_loss, proven_loss
from fishcore._review.page import article, page_parts
from fishcore._review.reviewed_move import ReviewedMove
from fishcore._util.checks import check_progress
from fishcore._util.errors import WrongTypeError, quoted

SECONDS_TO_REVIEW = 10.0
_PROOF_NODES_PER_ESTIMATE = 2
# A turn is an eighth of what has been spent, so that few turns are needed and none holds the other search up for long.
_LEAST_TURN, _TURNS_TO_DOUBLE = 2000, 8


class Review(Findings):
    """A reviewed game. `solutions` follows the margin of one `player` through every position of the record."""

    def to_html(self) -> str:
        """One self-contained page with the boards and a graph of the margin."""
        return "".join(page_parts([article(self, 1)]))


def review(
    record: Record,
    *,
    time: Time = ...,
    depth: int | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """For each move of a game the best move and what was lost, proven or estimated, and the move that decided it.

    With three or four players, a move's cost is the drop in what its player could guarantee.

    time: seconds for the whole game, or None for until proven. Left out, it is 10 unless `depth` or `nodes` is given.
    depth: run only the estimating search, this many plies deep.
    nodes: about this many positions for the whole game.
    threads, memory: as for `solve`.
    progress: is given how far the review has got, in moves, and the number of moves, several times a second. An
        exception from it stops the review and propagates.
    """
    if not isinstance(record, Record):
        raise WrongTypeError(f"record must be a Record, not {quoted(record)}: read a file with read_records")
    check_progress(progress)
    limits = checked_limits(time, depth, nodes, threads, SECONDS_TO_REVIEW)
    return _Reviewer(copy(record), limits, memory_bytes(memory) >> 20, progress).run()


@dataclass
class _Searcher:
    solver: Solver
    nodes: int = 0


class _Reviewer:
    """Two searches take turns: one proves the game backwards from its end, and one estimates the rest, ever deeper.

    Their turns do not depend on the limits, so a longer review is the continuation of a shorter one.
    """

    def __init__(
        self, record: Record, limits: Limits, memory: int, progress: Callable[[int, int], object] | None
    ) -> None:
        self._record, self._positions, self._moves = record, record.positions, record.moves
        self._limits, self._progress = limits, progress
        self._began = perf_counter()
        self._prover, self._estimator = (
            _Searcher(Solver(threads=limits.threads, memory=max(1, share)))
            for share in (memory - memory // 4, memory // 4)
        )
        self._followed = _followed_player(record)
        self._known: dict[tuple[int, int], Solution] = {}  # by the position's index and the player
        self._estimated: dict[int, list[Comparison]] = {}  # by the move's index, one for each depth
        self._proven_moves = 0
        self._part_estimated = 0.0

    def run(self) -> Review:
        self._report()
        for index in range(len(self._positions)):  # so that there is an answer however small the limits are
            for player in {self._followed, self._judged_for(index), self._judged_for(index - 1)}:
                self._known[index, player] = self._search(self._estimator, index, player, glance=True)
        self._take_turns()
        moves = tuple(map(self._judged, range(len(self._moves))))
        solutions = [self._known[index, self._followed] for index in range(len(self._positions))]
        if self._progress:
            self._progress(len(moves), len(moves))
        return Review(self._record, moves, tuple(solutions), *deciding_move(self._record, moves, solutions))

    def _take_turns(self) -> None:
        proofs, estimates = self._proofs(), self._estimates()
        proving, estimating = self._limits.depth is None, not self._is_unlimited()
        while (proving or estimating) and self._part_spent() < 1:
            behind = _PROOF_NODES_PER_ESTIMATE * self._estimator.nodes <= self._prover.nodes
            if estimating and (behind or not proving or not self._part_estimated):
                estimating = next(estimates, False)
            else:
                proving = next(proofs, False)
            self._report()

    def _proofs(self) -> Iterator[bool]:
        """What is proven about a position is part of the proof of the one before."""
        yield from self._prove(len(self._moves), self._followed)
        for index in reversed(range(len(self._moves))):
            player = self._judged_for(index)
            yield from self._prove(index, player)
            if self._known[index, player].move != self._moves[index]:
                yield from self._prove(index + 1, player)
            yield from self._prove(index, self._followed)
            self._proven_moves += 1
            self._report()

    def _prove(self, index: int, player: int) -> Iterator[bool]:
        while not self._known[index, player].exact:
            yield True
            self._learn(index, self._search(self._prover, index, player))

    def _estimates(self) -> Iterator[bool]:
        """Forwards, so that the table knows no more about the move played than about the others."""
        deepest = min(self._limits.depth or inf, max(1, len(self._record.start.ice)))
        for depth in range(1, int(deepest) + 1):
            for index in range(len(self._positions)):
                if index < len(self._moves) and not self._is_proven(index):
                    yield from self._estimate_move(index, depth)
                apart = self._judged_for(index) != self._followed or index == len(self._moves)
                if apart and not self._known[index, self._followed].exact:
                    yield from self._estimate(index, self._followed, depth)
            self._part_estimated = depth / deepest

    def _estimate_move(self, index: int, depth: int) -> Iterator[bool]:
        player, played = self._judged_for(index), self._moves[index]
        root = yield from self._estimate(index, player, depth)
        found = root if root.move == played else (yield from self._estimate(index, player, depth, played))
        self._estimated.setdefault(index, []).append((root, found))

    def _estimate(
        self, index: int, player: int, depth: int, move: Move | None = None
    ) -> Generator[bool, None, Solution]:
        """Of a position, or of one of its moves. A search that a turn cuts short goes on in the next."""
        while True:
            yield True
            turn = self._turn()
            found = self._search(self._estimator, index, player, depth, move)
            # A search also ends short of its depth when a deeper one could learn nothing.
            if found.exact or found.depth >= depth or (2 * found.nodes < turn and self._part_spent() < 1):
                if move is None:
                    self._learn(index, found)
                return found

    def _search(
        self,
        searcher: _Searcher,
        index: int,
        player: int,
        depth: int | None = None,
        move: Move | None = None,
        *,
        glance: bool = False,
    ) -> Solution:
        seconds, _, limit, _ = self._limits
        time = None if seconds is None else max(0.0, self._began + seconds - perf_counter())
        turn = 1 if glance else self._turn()
        nodes = turn if limit is None else max(1, min(turn, limit - self._nodes()))
        position, solver, tell = self._positions[index], searcher.solver, self._progress and self._report
        if move is not None:
            [found] = solver.analyze(
                position, player=player, only=[move], time=time, depth=depth, nodes=nodes, progress=tell
            )
        elif self._is_unlimited() and not glance:  # with nobody to take turns with
            found = solver.solve(position, player=player, time=None, progress=tell)
        else:
            found = solver.solve(position, player=player, time=time, depth=depth, nodes=nodes, progress=tell)
        searcher.nodes += max(1, found.nodes)
        return found

    def _learn(self, index: int, found: Solution) -> None:
        self._known[index, found.player] = _combined(self._known[index, found.player], found)

    def _judged_for(self, index: int) -> int:
        """Whose margin a move is judged by. With two players one margin serves for both."""
        if self._record.start.players == 2 or index not in range(len(self._moves)):
            return self._followed
        return self._positions[index].turn

    def _is_proven(self, index: int) -> bool:
        before, after = (self._known[at, self._judged_for(index)] for at in (index, index + 1))
        return before.exact and (after.exact or before.move == self._moves[index])

    def _judged(self, index: int) -> ReviewedMove:
        position, move = self._positions[index], self._moves[index]
        before, after = (self._known[at, self._judged_for(index)] for at in (index, index + 1))
        exact = self._is_proven(index)
        if exact:
            best, played = before, before if before.move == move else after
            loss = proven_loss(before, played)
        else:
            comparisons = self._estimated.get(index, [(before, before)])
            best, played = comparisons[-1]
            loss = estimated_loss(comparisons, before, after)
        margin = played.margin if exact else after.margin
        margin = margin if before.player == position.turn else -margin
        better = next((found.line[0] for found in (best, before) if found.move != move), None)
        if better is None or not loss.margin:
            return ReviewedMove(index + 1, position, move, move, margin, margin, exact)
        line = played.line if played.move == move and not after.exact else (move, *after.line)
        return ReviewedMove(
            index + 1, position, move, better, margin, margin + loss.margin, exact, loss.chance, line[:2]
        )

    def _is_unlimited(self) -> bool:
        return self._limits[:3] == (None, None, None)

    def _nodes(self) -> int:
        return self._prover.nodes + self._estimator.nodes

    def _turn(self) -> int:
        return max(_LEAST_TURN, self._nodes() // _TURNS_TO_DOUBLE)

    def _part_spent(self) -> float:
        seconds, _, nodes, _ = self._limits
        of_time = 0.0 if seconds is None else (perf_counter() - self._began) / seconds if seconds else 1.0
        return max(of_time, self._nodes() / (nodes or inf))

    def _report(self, _: object = None) -> None:
        if self._progress:
            part = min(1.0, max(self._part_spent(), self._part_estimated if self._limits.depth else 0.0))
            self._progress(max(self._proven_moves, int(part * len(self._moves))), len(self._moves))


def _combined(earlier: Solution, later: Solution) -> Solution:
    """Both searches' bounds hold. The line and the estimate come from the one that got further."""
    best = max(later, earlier, key=lambda found: (found.exact, found.depth))
    lower, upper = max(earlier.lower, later.lower), min(earlier.upper, later.upper)
    decided = next((found for found in (best, later, earlier) if found.outcome), best)
    return replace(
        best,
        margin=min(max(best.margin, lower), upper),
        lower=lower,
        upper=upper,
        nodes=earlier.nodes + later.nodes,
        seconds=earlier.seconds + later.seconds,
        testing=None,
        settled=0,
        _chances=decided.chances,
    )


def _followed_player(record: Record) -> int:
    """A in a game of two; with more players, the one who won or stands best at the end."""
    position = record.position
    if position.players == 2:
        return 0
    return (
        position.winners[0]
        if position.is_over
        else max(range(position.players), key=lambda seat: evaluate(position, seat).fish)
    )
