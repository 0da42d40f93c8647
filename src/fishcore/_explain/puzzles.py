"""A puzzle, and the judging of an attempt at it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, Literal

from fishcore._engine.limits import DEFAULT_MEMORY, Time, checked_limits
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._engine.wording import amount
from fishcore._explain.effects import effects_of
from fishcore._explain.explaining import Explanation, explained, explanation_of, punished, refutation
from fishcore._explain.verdicts import costs, in_doubt, judge
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import MOVES, Move, code_of
from fishcore._game.position import Position
from fishcore._game.scores import LEVEL
from fishcore._render.drawing import position_svg
from fishcore._util.checks import check_iterable
from fishcore._util.errors import ArgumentError
from fishcore._util.plain import attributes

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")
_HARD_DEPTH = 3  # a move that a search of this many plies misses is hard to see
_GRADING_NODES = 50_000
# An attempt is limited by nodes, so that a move gets the same answer at every try. The most is for a move in doubt.
_ATTEMPT_NODES = (300_000, 900_000, 2_400_000)


@dataclass(frozen=True)
class Attempt:
    """What came of a move in a puzzle. `str` gives the `text`."""

    correct: bool
    solved: bool  # nothing is left to find
    replies: tuple[Move, ...]  # the best defence up to the next turn or, after a wrong move, its refutation
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A position in which the player to move is to find `move`.

    In one from `fishcore.puzzle` no other move wins. In one from a review, `played` is the blunder that was made, and
    other good moves count too. A puzzle that is `to_win` is played out; any other takes one move.
    """

    position: Position
    move: Move
    grade: Grade
    played: Move | None = None
    to_win: bool = True
    coalition: bool = False  # as in the review

    @property
    def task(self) -> str:
        """What is asked, without giving the answer away."""
        mover = PLAYER_LETTERS[self.position.turn]
        if self.played is None:
            return f"{mover} to move and win. Only one move does."
        return f"{mover} played {self.played} here. Find {'a move that wins' if self.to_win else 'a better move'}."

    def attempt(
        self,
        moves: Iterable[Move | str],
        *,
        time: Time = ...,
        memory: int = DEFAULT_MEMORY,
        progress: Callable[[Any], object] | None = None,
    ) -> Attempt:
        """Judge the last of `moves`, which are all those played so far, the defence's too.

        The options are those of `solve`. Unless `time` cuts the search short, a move always gets the same answer.
        """
        earlier = _listed(moves)
        if not earlier:
            raise ArgumentError("moves is empty: give the move to judge")
        last = earlier.pop()
        position, solver = self._after(earlier), Solver(threads=1, memory=memory)
        position.play(last)  # which says why a move is illegal
        if not self.to_win:
            return self._compared(last, solver, time, progress)

        def search(after: Position) -> Solution:
            return solver.solve(after, player=position.turn, time=time, nodes=sum(_ATTEMPT_NODES), progress=progress)

        found = search(position.play(last))
        known = {self.move: True, self.played: False} if not earlier else {}
        if not known.get(last, found.outcome == "win" if found.outcome else found.expected_fish > found.error):
            return Attempt(False, False, found.line, f"{last} {_fate(found)}.{refutation(position, last, found.move)}")
        return _defended(position, last, found, search)

    def hint(
        self,
        moves: Iterable[Move | str] = (),
        *,
        time: Time = ...,
        memory: int = DEFAULT_MEMORY,
        progress: Callable[[Any], object] | None = None,
    ) -> Explanation:
        """The right move once `moves` have been played, what it does, and what the next best would cost."""
        played = _listed(moves)
        position = self._after(played)
        if self.played and not played:  # the review has searched this position already, perhaps for longer
            return explained(position, self.move)
        solver = Solver(threads=1, memory=memory)
        found = solver.analyze(position, top=2, time=time, nodes=sum(_ATTEMPT_NODES), progress=progress)
        return explanation_of(found) if played or found[0].move == self.move else explained(position, self.move)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `fishcore puzzle --json` prints it."""
        return attributes(self, *vars(self))

    def _after(self, moves: list[Move]) -> Position:
        position = reduce(Position.play, moves, self.position)
        if position.is_over or position.turn != self.position.turn or (moves and not self.to_win):
            raise ArgumentError(f"the puzzle asks for no move of {PLAYER_LETTERS[self.position.turn]} here")
        return position

    def _compared(self, move: Move, solver: Solver, time: Time, progress: Callable[[Any], object] | None) -> Attempt:
        """A move is good enough if it is near the best one, and clearly better than the move of the game."""
        if move != self.move:
            moves = [self.move, move, self.played or self.move]
            seconds = checked_limits(time, None, 1, 1, 0).seconds
            for nodes in _ATTEMPT_NODES:
                part = seconds and seconds * nodes / sum(_ATTEMPT_NODES)
                found = solver.analyze(
                    self.position, only=moves, time=part, nodes=nodes, coalition=self.coalition, progress=progress
                )
                best, tried, played = map({each.line[0]: each for each in found}.__getitem__, moves)
                if not in_doubt(tried, best):
                    break
            verdict = judge(tried, best)
            if verdict.mark:
                return Attempt(False, False, tried.line[1:], f"{move} {costs(verdict)}.{punished(verdict)}")
            if move == self.played or (self.played and not judge(played, tried).mark):
                words = (
                    "is the move of the game" if move == self.played else f"is not clearly better than {self.played}"
                )
                return Attempt(False, False, tried.line[1:], f"{move} {words}.")
        also = "" if move == self.move else f"The review chose {self.move}."
        return Attempt(True, True, (), f"Solved: {explained(self.position, move, also)}")

    def __str__(self) -> str:
        return f"{self.position.diagram()}\n# {self.task}"

    def __repr__(self) -> str:
        return f"<Puzzle, {self.grade}: {self.task}>"

    def _repr_svg_(self) -> str:
        return position_svg(self.position, played=self.played, caption=self.task)


def grade_of(position: Position, move: Move) -> Grade:
    """By how far one must look ahead to choose the move, and whether it does something that one can see."""
    solver = Solver(memory=4)
    seen = [
        solver.solve(position, depth=depth, nodes=_GRADING_NODES).move == move for depth in range(1, _HARD_DEPTH + 1)
    ]
    if not seen[-1]:
        return "hard"
    effects = effects_of(position, move)
    return "easy" if all(seen) and (effects.trapped or position.turn in effects.sealed.values()) else "medium"


def _listed(moves: Iterable[Move | str]) -> list[Move]:
    check_iterable("moves", moves, "moves")
    return [MOVES[code_of(move)] for move in moves]


def _defended(position: Position, move: Move, found: Solution, search: Callable[[Position], Solution]) -> Attempt:
    """The best defence is the one that loses by the least. Once the ice is divided there is none left."""
    now, line, replies = found.position, [*found.line], []
    while not now.is_over and now.turn != position.turn and now.contested_floes:
        line = line or [*search(now).line]
        replies.append(line.pop(0))
        now = now.play(replies[-1])
    deed = explained(position, move)
    if now.contested_floes:
        answer = f" {PLAYER_LETTERS[1 - position.turn]} answers {' and '.join(map(str, replies))}." if replies else ""
        return Attempt(True, False, tuple(replies), f"Right: {deed}{answer}")
    margin = f" by {amount(found.margin)}" if found.exact else ""
    result = f"{'After ' + str(replies[-1]) + ' no' if replies else 'No'} ice is contested"
    verb = "wins" if found.outcome == "win" else "should win"
    return Attempt(
        True, True, tuple(replies), f"Solved: {deed} {result}, and {PLAYER_LETTERS[position.turn]} {verb}{margin}."
    )


def _fate(found: Solution) -> str:
    if found.outcome == "draw":
        return "only draws"
    if found.exact:
        return f"loses by {amount(-found.margin)}"
    return "loses" if found.upper < LEVEL else "does not seem to win"
