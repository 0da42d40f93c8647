"""The three questions: what is the position worth, what is each move worth, and what should be played."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from threading import RLock
from time import perf_counter
from typing import Any

from fishcore import _core
from fishcore._engine.evaluation import checked_player
from fishcore._engine.levels import LEVELS, checked_level
from fishcore._engine.limits import (
    DEFAULT_MEMORY,
    GOALS,
    SECONDS_TO_MOVE,
    SECONDS_TO_SOLVE,
    Time,
    checked_limits,
    checked_threads,
    memory_bytes,
)
from fishcore._engine.solution import Solution, solution_from
from fishcore._game.moves import MOVES, Move
from fishcore._game.position import Position, as_position, checked_move, unfinished
from fishcore._util.checks import check_iterable, check_progress, one_of, seed_or_fresh, true_or_false, whole_number
from fishcore._util.errors import ArgumentError

_ALL = 10**6  # moves


class Solver:
    """Keeps what it has learnt between calls: it goes on where it stopped, and is quicker on related positions.

    Calls from several threads take turns.
    """

    __slots__ = ("_engine", "_memory", "_threads", "_turn")

    def __init__(self, *, threads: int | None = None, memory: int = DEFAULT_MEMORY) -> None:
        self._threads = checked_threads(threads)
        self._memory = memory_bytes(memory)
        self._engine = _core.Engine(self._memory)
        self._turn = RLock()  # re-entrant, so that a call from inside `progress` is refused and does not hang

    def solve(
        self,
        position: Position | str,
        *,
        time: Time = ...,
        depth: int | None = None,
        nodes: int | None = None,
        player: int | str | None = None,
        goal: str = "margin",
        progress: Callable[[Solution], object] | None = None,
        coalition: bool = True,
    ) -> Solution:
        """As `fishcore.solve`."""
        return self._search(position, time, depth, nodes, player, goal, progress, coalition)[0]

    def analyze(
        self,
        position: Position | str,
        *,
        time: Time = ...,
        depth: int | None = None,
        nodes: int | None = None,
        player: int | str | None = None,
        goal: str = "margin",
        progress: Callable[[list[Solution]], object] | None = None,
        top: int | None = None,
        only: Iterable[Move | str] | None = None,
        coalition: bool = True,
    ) -> list[Solution]:
        """As `fishcore.analyze`."""
        return self._search(position, time, depth, nodes, player, goal, progress, coalition, (only, top))

    def best_move(
        self,
        position: Position | str,
        *,
        time: Time = ...,
        depth: int | None = None,
        nodes: int | None = None,
        level: int | str | None = None,
        seed: int | None = None,
        progress: Callable[[Solution], object] | None = None,
    ) -> Move:
        """As `fishcore.best_move`."""
        began, start = perf_counter(), unfinished(position, "no move to choose")
        state = start._state
        seed = None if seed is None and level is None else seed_or_fresh(seed)
        check_progress(progress)

        def read(reports: list[_core._Report]) -> Solution:
            return solution_from(reports[0], start, state.turn, state.players == 2)

        tell = None if progress is None else lambda reports: progress(read(reports))
        if level is None:
            seconds, depth, nodes, threads = checked_limits(time, depth, nodes, self._threads, SECONDS_TO_MOVE)
            with self._turn:
                return MOVES[self._engine.choose(state, _left_of(seconds, began), depth, nodes, threads, seed, 0, tell)]
        if time is not ... or depth is not None or nodes is not None:
            raise ArgumentError("level sets its own limit: leave out time, depth and nodes")
        nodes, error = LEVELS[checked_level(level)][state.players > 2]
        # What the kept table knows would make the level stronger, and its moves depend on earlier calls.
        engine = _core.Engine(self._memory)
        return MOVES[engine.choose(state, None, None, nodes, 1, seed, error, tell)]

    def _search(
        self,
        position: Position | str,
        time: Time,
        depth: int | None,
        nodes: int | None,
        player: int | str | None,
        goal: str,
        progress: Callable[[Any], object] | None,
        coalition: bool,
        moves: tuple[Iterable[Move | str] | None, int | None] | None = None,
    ) -> list[Solution]:
        """One Solution for the position, or one for each of `moves`, which are `only` and `top`."""
        began, start = perf_counter(), as_position(position)
        seat, outcome_only = checked_player(start, player), one_of("goal", goal, GOALS) == "outcome"
        seconds, *limits = checked_limits(time, depth, nodes, self._threads, SECONDS_TO_SOLVE)
        coalition = true_or_false("coalition", coalition) or start.players == 2
        selection = () if moves is None else _selection(start, *moves)
        search: Callable[..., list[_core._Report]] = self._engine.analyze if moves else self._engine.solve
        check_progress(progress)

        def read(reports: list[_core._Report]) -> list[Solution]:
            return [solution_from(report, start, seat, coalition) for report in reports]

        tell = None if progress is None else lambda reports: progress(read(reports) if moves else read(reports)[0])
        with self._turn:
            left = _left_of(seconds, began)
            return read(search(start._state, seat, left, *limits, outcome_only, tell, *selection, coalition))


def solve(
    position: Position | str,
    *,
    time: Time = ...,
    depth: int | None = None,
    nodes: int | None = None,
    player: int | str | None = None,
    goal: str = "margin",
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[Solution], object] | None = None,
    coalition: bool = True,
) -> Solution:
    """Find the best move and its margin: proven if the limits allow, and else an estimate within proven bounds.

    With three or four players, the margin is what `player` can guarantee if all the others combine.

    time: seconds for the whole call, or None for until proven. Left out, it is 5 unless `depth` or `nodes` is given.
    depth: run only the estimating search, this many plies deep. As many plies as there are free floes give the proof.
    nodes: stop after this much work. A position is one node, and a pass of a network up to ten more.
    player: whose margin is sought, as a number or a letter; by default the player to move.
    goal: "margin", or "outcome" to stop as soon as win, draw or loss is proven.
    threads: by default one under `depth` or `nodes`, which makes results repeatable, and otherwise every core.
    memory: the most that the tables may take, in MiB.
    progress: is given the Solution so far. An exception from it stops the search and propagates.
    coalition: False takes three or four players to play each for themselves. That gives chances, and proves nothing.
    """
    solver = Solver(threads=threads, memory=memory)
    return solver._search(position, time, depth, nodes, player, goal, progress, coalition)[0]


def analyze(
    position: Position | str,
    *,
    time: Time = ...,
    depth: int | None = None,
    nodes: int | None = None,
    player: int | str | None = None,
    goal: str = "margin",
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[list[Solution]], object] | None = None,
    top: int | None = None,
    only: Iterable[Move | str] | None = None,
    coalition: bool = True,
) -> list[Solution]:
    """A Solution for each legal move, all for the same player, best margin first.

    The options are those of `solve`. The moves share `time` and `nodes`, and `progress` is given the list so far.
    With `coalition=False` the best chance comes first.

    top: give only this many of the best moves, and spend the time on them.
    only: value just these moves.
    """
    solver = Solver(threads=threads, memory=memory)
    return solver._search(position, time, depth, nodes, player, goal, progress, coalition, (only, top))


def best_move(
    position: Position | str,
    *,
    time: Time = ...,
    depth: int | None = None,
    nodes: int | None = None,
    level: int | str | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    seed: int | None = None,
    progress: Callable[[Solution], object] | None = None,
) -> Move:
    """A move to play. With three or four players, each is assumed to play for themselves.

    The limits are those of `solve`, with one second as the usual time. In their place `level` plays at a fixed
    strength on one thread: "beginner", "easy" or 1 to 8. `seed` varies the play, and makes a level's moves repeatable.
    `progress` is given the Solution so far.
    """
    solver = Solver(threads=threads, memory=memory)
    return solver.best_move(position, time=time, depth=depth, nodes=nodes, level=level, seed=seed, progress=progress)


def _selection(position: Position, only: Iterable[Move | str] | None, top: int | None) -> tuple[list[int] | None, int]:
    most = _ALL if top is None else whole_number("top", top, 1, _ALL)
    if only is None:
        return None, most
    moves = [only] if isinstance(only, Move | str) else only
    check_iterable("only", moves, "moves")
    return [checked_move(position, move)._code for move in moves], most


def _left_of(seconds: float | None, began: float) -> float | None:
    return None if seconds is None else max(0.0, began + seconds - perf_counter())
