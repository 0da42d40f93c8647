"""Finding where a game was lost."""

from collections.abc import Callable, Iterator
from copy import copy
from math import inf
from time import perf_counter

from fishcore._engine.evaluation import evaluate
from fishcore._engine.limits import DEFAULT_MEMORY, Limits, Time, checked_limits
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._explain.explaining import placement_chances
from fishcore._explain.ranking import Ranking, effort, merit
from fishcore._explain.verdicts import in_doubt, judge
from fishcore._records.record import Record
from fishcore._review.findings import Findings
from fishcore._review.judging import best_of, deciding_move, seen_by, with_hindsight, worth_of
from fishcore._review.page import article, page_parts
from fishcore._review.reviewed_move import ReviewedMove
from fishcore._util.checks import check_progress
from fishcore._util.errors import WrongTypeError, quoted

SECONDS_TO_REVIEW = 10.0
# A position's nodes in the first round. It gets several times as many while a verdict that rests on it is in doubt.
_FIRST_TURN, _IN_DOUBT = 250, 4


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
    coalition: bool = False,
) -> Review:
    """For each move of a game the best move and what was lost, proven or estimated, and the move that decided it.

    time: seconds for the whole game, or None for until proven. Left out, it is 10 unless `depth` or `nodes` is given.
    depth: run only the estimating search, this many plies deep.
    nodes: about this many positions for the whole game.
    threads, memory: as for `solve`.
    progress: is given how far the review has got, in moves, and the number of moves, several times a second. An
        exception from it stops the review and propagates.
    coalition: with three or four players, judge a move by what its player can guarantee if the others combine, and
        not by that player's chance when everyone plays for themselves.
    """
    if not isinstance(record, Record):
        raise WrongTypeError(f"record must be a Record, not {quoted(record)}: read a file with read_records")
    check_progress(progress)
    limits = checked_limits(time, depth, nodes, threads, SECONDS_TO_REVIEW)
    return _Reviewer(copy(record), limits, Solver(threads=limits.threads, memory=memory), coalition, progress).run()


class _Reviewer:
    """Goes through the game backwards, since a position's proof is part of the proof of the one before.

    Each round is twice as long as the last, whatever the limits, so a longer review continues a shorter one.
    """

    def __init__(
        self,
        record: Record,
        limits: Limits,
        solver: Solver,
        coalition: bool,
        progress: Callable[[int, int], object] | None,
    ) -> None:
        self._record, self._positions, self._moves = record, record.positions, record.moves
        self._limits, self._solver, self._progress = limits, solver, progress
        self._began, self._nodes = perf_counter(), 0
        self._followed, self._two = _followed_player(record), record.start.players == 2
        self._rankings = [Ranking(solver, each, coalition, progress and self._report) for each in self._positions]
        self._solved: dict[int, Solution] = {}  # for the player who is followed, where the moves' values do not tell
        self._open = list(reversed(range(len(self._positions))))
        self._depth_reached = 0.0  # as a part of the limit

    def run(self) -> Review:
        self._report()
        for index in self._open:  # so that there is an answer however small the limits are
            self._search(index, None, 1, False)
        for turn in self._turns():
            if self._part_spent() >= 1:
                break
            if self._search(*turn):
                self._open.remove(turn[0])
            self._report()
        moves, solutions, _ = self._found()
        if self._progress:
            self._progress(len(moves), len(moves))
        return Review(self._record, moves, tuple(solutions), *deciding_move(self._record, moves, solutions))

    def _turns(self) -> Iterator[tuple[int, int | None, int | None, bool]]:
        """A position's index, a depth or a number of nodes, and whether they are for estimates as well as proofs."""
        seconds, depth, nodes, _ = self._limits
        if depth:
            deepest = min(depth, max(1, len(self._record.start.ice)))
            for plies in range(1, deepest + 1):
                yield from ((index, plies, None, True) for index in [*self._open])
                self._depth_reached = plies / deepest
        elif seconds is nodes is None:
            yield from ((index, None, None, False) for index in [*self._open])
        else:
            turn = _FIRST_TURN
            while self._open:
                doubts = self._found()[2]
                for index in [*self._open]:
                    if index == self._open[0]:  # the next to be proven
                        yield index, None, turn * len(self._open), False
                    if index in self._open:
                        yield index, None, turn * (_IN_DOUBT if index in doubts else 1), True
                turn *= 2

    def _search(self, index: int, depth: int | None, nodes: int | None, estimate: bool) -> bool:
        """Returns whether nothing is left to learn about the position."""
        ranking, over, finished = self._rankings[index], self._positions[index].is_over, True
        if not over and (self._two or index < len(self._moves)):
            before = ranking.nodes
            move = None if self._two else self._moves[index]  # with two players, the next position's search is its
            ranking.search(self._within_limits(depth, nodes), move, estimate=estimate)
            self._nodes, finished = self._nodes + ranking.nodes - before, ranking.finished
        if over or not self._two:
            seconds, _, nodes, _ = self._within_limits(depth, nodes and max(1, nodes // 2))
            found = self._solver.solve(
                self._positions[index],
                player=self._followed,
                time=seconds,
                depth=depth,
                nodes=nodes,
                coalition=ranking.coalition,
                progress=self._progress and self._report,
            )
            # One of the two is kept whole, since one search's bounds may not hold for another's move.
            old = self._solved.get(index, found)
            self._solved[index] = max(found, old, key=lambda each: (each.exact, bool(each.outcome), -each.error))
            used, done = effort([found], nodes)
            self._nodes, finished = self._nodes + used, finished and done
        return finished

    def _found(self) -> tuple[tuple[ReviewedMove, ...], list[Solution], set[int]]:
        """The verdicts, the followed player's Solutions, and the positions on which a doubtful verdict rests."""
        final = self._rankings[-1]
        last = self._solved.get(len(self._moves)) or seen_by(worth_of([*final.moves.values()], final.nodes), 0)
        verdicts, solutions, doubts = [], [last], set()
        for index, move in reversed([*enumerate(self._moves)]):
            moves, nodes = self._rankings[index].moves, self._rankings[index].nodes
            # Under a limit on depth, all of a position's moves are seen to that one depth, as in `analyze`.
            if self._two and not self._limits.depth:
                moves = with_hindsight(moves, move, solutions[-1])
            own, others = moves[move], [each for each in moves.values() if each.move != move]
            best, chances = best_of([own, *others]), placement_chances(moves.values())
            verdicts.append(ReviewedMove(**vars(judge(own, best)), number=index + 1, _chances=chances))
            solutions.append(seen_by(worth_of([own, *others], nodes), 0) if self._two else self._solved[index])
            if others and in_doubt(own, max(others, key=merit)):
                doubts |= {index, index + 1}
        return tuple(verdicts[::-1]), solutions[::-1], doubts

    def _within_limits(self, depth: int | None, nodes: int | None) -> Limits:
        seconds, _, most, threads = self._limits
        seconds = seconds and max(0.0, self._began + seconds - perf_counter())
        return Limits(seconds, depth, max(1, min(nodes or most, most - self._nodes)) if most else nodes, threads)

    def _part_spent(self) -> float:
        seconds, _, nodes, _ = self._limits
        of_time = 0.0 if seconds is None else (perf_counter() - self._began) / seconds if seconds else 1.0
        return max(of_time, self._nodes / (nodes or inf))

    def _report(self, _: object = None) -> None:
        if self._progress:
            total, part = len(self._moves), min(1.0, max(self._part_spent(), self._depth_reached))
            self._progress(max(total - len(self._open), int(part * total)), total)


def _followed_player(record: Record) -> int:
    """A in a game of two; with more players, the one who won or stands best at the end."""
    position = record.position
    if position.players > 2 and not position.is_over:
        return max(range(position.players), key=lambda seat: evaluate(position, seat).fish)
    return 0 if position.players == 2 else position.winners[0]
