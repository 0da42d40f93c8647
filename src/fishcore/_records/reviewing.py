"""Finding where a game was lost."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from math import tanh
from time import perf_counter

from fishcore._engine.limits import DEFAULT_MEMORY, Limits, Time, checked_limits
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._game.scores import Margin
from fishcore._records.findings import Review, ReviewedMove
from fishcore._records.record import Record
from fishcore._util.checks import check_progress
from fishcore._util.errors import WrongTypeError, quoted

SECONDS_TO_REVIEW = 10.0
# A proof costs several times the one after it in the game, so the next is given this much of the time that is left.
_PROOF_SHARE = 1 / 3
# An estimate is often a fish or two out, so only a lead of about this many makes the outcome likely.
_CLEAR_LEAD = 3
_LEVEL = Margin(0, 0)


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
    progress: is given the number of moves reviewed and the number in all, several times a second. An exception
        from it stops the review and propagates.
    """
    if not isinstance(record, Record):
        raise WrongTypeError(f"record must be a Record, not {quoted(record)}: read a file with read_records")
    check_progress(progress)
    limits = checked_limits(time, depth, nodes, threads, SECONDS_TO_REVIEW)
    return _Reviewer(copy(record), Solver(threads=limits.threads, memory=memory), limits, progress).run()


class _Reviewer:
    """Works backwards with one table, since what is proven about a position is part of the proof of the one before."""

    def __init__(
        self, record: Record, solver: Solver, limits: Limits, progress: Callable[[int, int], object] | None
    ) -> None:
        self._record, self._positions = record, record.positions
        self._solver, self._limits, self._progress = solver, limits, progress
        self._began, self._nodes_spent = perf_counter(), 0
        self._proving = True  # nothing has been out of reach yet
        self._moves: list[ReviewedMove] = []  # the last first

    def run(self) -> Review:
        record, last = self._record, len(self._positions) - 1
        solutions = [self._last_solution()]
        for index in reversed(range(last)):
            self._report()
            solutions.append(self._solve(index, solutions[0].player))
            self._moves.append(self._judge(index, solutions[-1], solutions[-2]))
        self._report()
        moves, solutions = tuple(reversed(self._moves)), solutions[::-1]
        return Review(record, moves, tuple(solutions), *_decisive(record, moves, solutions))

    def _last_solution(self) -> Solution:
        """It is for the player whose margin is followed through the game."""
        players = self._record.start.players
        seats = range(players) if players > 2 else [0]
        return max((self._solve(len(self._positions) - 1, seat) for seat in seats), key=lambda found: found.margin)

    def _judge(self, index: int, before: Solution, after: Solution) -> ReviewedMove:
        """`before` and `after` follow one player. With two, the mover's margin is the same or its negative."""
        position, move = self._positions[index], self._record.moves[index]
        if position.players > 2 and before.player != position.turn:
            before = self._solve(index, position.turn)
        assert before.move is not None
        known = after if after.player == before.player else None
        if before.move == move:
            judged = before
        elif not before.exact and not (known and known.exact) and before.depth > 1:
            # Estimates swing with the depth, so the move played is judged at the depth at which the best one was.
            judged = self._solve(index + 1, before.player, before.depth - 1)
        else:
            judged = known or self._solve(index + 1, before.player)

        def for_mover(margin: Margin) -> Margin:
            return margin if before.player == position.turn else -margin

        loss = max(_LEVEL, for_mover(before.margin - judged.margin))
        if before.exact:
            margin = for_mover(before.margin) - loss
        else:  # the next position's own search saw further, and the graph shows its value
            margin = for_mover((known or judged).margin)
            loss = max(_LEVEL, min(loss, max(for_mover(before.lower), for_mover(before.upper)) - margin))
        best = before.move if loss else move
        return ReviewedMove(index + 1, position, move, best, margin, margin + loss, before.exact and judged.exact)

    def _solve(self, index: int, player: int, depth: int | None = None) -> Solution:
        limits, players = self._limits, self._record.start.players
        # An estimated move takes up to two searches, and a third with more players; the second is a shallower one.
        share = 1 / ((index + 1) * (1.5 if players == 2 else 2.5))
        if self._proving and depth is None:
            share = max(share, _PROOF_SHARE)
        seconds = nodes = None
        if limits.seconds is not None:
            seconds = share * max(0.0, self._began + limits.seconds - perf_counter())
        if limits.nodes is not None:
            nodes = max(1, int(share * (limits.nodes - self._nodes_spent)))
        solution = self._solver.solve(
            self._positions[index],
            player=player,
            time=seconds,
            depth=depth or limits.depth,
            nodes=nodes,
            progress=self._progress and (lambda _: self._report()),
        )
        self._nodes_spent += solution.nodes
        self._proving &= solution.exact
        return solution

    def _report(self) -> None:
        if self._progress:
            self._progress(len(self._moves), len(self._positions) - 1)


def _decisive(
    record: Record, moves: tuple[ReviewedMove, ...], solutions: list[Solution]
) -> tuple[ReviewedMove | None, bool]:
    """The last move that changed the outcome for the player who is followed, and whether that is proven."""
    final, followed = solutions[-1], solutions[-1].player
    if record.ending is not None and not (final.outcome and (final.outcome != "loss") == (followed in record.winners)):
        return None, False  # the game was not decided on the board
    settled = len(moves)  # from here on the outcome is proven to stay as it ends
    while final.outcome and settled and solutions[settled - 1].outcome == final.outcome:
        settled -= 1
    if final.outcome and not settled:
        return None, True
    if final.outcome and solutions[settled - 1].outcome:
        return moves[settled - 1], True
    # Among estimates, take the losing side's mistake that cost it the most of its prospects for good.
    suspects = [move for move in moves[:settled] if move.loss]
    if final.margin > _LEVEL or record.start.players > 2:
        suspects = [move for move in suspects if move.player != followed]
    elif final.margin < _LEVEL:
        suspects = [move for move in suspects if move.player == followed]
    prospects = [_prospects(solution) for solution in solutions]

    def lasting_drop(move: ReviewedMove) -> tuple[float, Margin]:
        before, *later = (each if move.player == followed else -each for each in prospects[move.number - 1 :])
        return before - max(later), move.loss

    return max(reversed(suspects), key=lasting_drop, default=None), False


def _prospects(solution: Solution) -> float:
    """From -1 for a proven loss to 1 for a proven win."""
    if solution.outcome:
        return ("loss", "draw", "win").index(solution.outcome) - 1
    return tanh(solution.margin.fish / _CLEAR_LEAD)
