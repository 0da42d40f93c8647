"""Why a move is good, or is not, in a sentence or two."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fishcore._engine.limits import DEFAULT_MEMORY, SECONDS_TO_MOVE, Time, checked_limits
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._explain.effects import (
    Gain,
    effects_of,
    floes_and_fish,
    lines_from,
    listed,
    slide_gains,
    stranded_fish,
    threat_met,
)
from fishcore._explain.pictures import ALARM, PUNISHMENT, explanation_marks
from fishcore._explain.placements import placement_gains
from fishcore._explain.ranking import Ranking
from fishcore._explain.verdicts import Mark, Verdict, costs, judge
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.position import Position, checked_move, unfinished
from fishcore._game.scores import LEVEL, Margin
from fishcore._render.art import PLAYER_COLOURS
from fishcore._render.drawing import BEST, PLAYED, arrows, picture, sole_reach
from fishcore._util.plain import attributes


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `move` does in `position`, and how it compares with the `alternative`. `str` gives the `text`."""

    position: Position
    move: Move
    text: str
    sealed: dict[str, int]  # the floes that only one player can reach from now on, each with that player
    trapped: tuple[str, ...]  # rivals' penguins that lose their last slide
    cut_off: tuple[str, ...]  # rivals' penguins that can still slide, but no longer on contested ice
    threat: Move | None  # the rival's slide that the move prevents or makes harmless
    alternative: Move | None
    cost: Margin  # of choosing the alternative; below zero if that is the better move
    punishment: Move | None  # a rival's answer to the worse of the two
    exact: bool  # the cost is proven
    cost_fish: float = 0.0  # the cost with its fraction
    cost_chance: float = 0.0  # and in chance, from -1 to 1
    mark: Mark | None = None  # of the worse of the two
    chances: dict[str, float] | None = None  # while placing, the mover's chance after each placement

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `fishcore why --json` prints it."""
        return attributes(self, *vars(self))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Explanation: {self}>"

    def _repr_svg_(self) -> str:
        return self._svg(self.text)

    def _svg(self, caption: str = "") -> str:
        cost = self.cost_fish, self.cost_chance, self.cost
        good, bad = (self.alternative, self.move) if cost < (0, 0, LEVEL) else (self.move, self.alternative)
        worse = {self.punishment: PUNISHMENT, bad: PLAYED} if cost != (0, 0, LEVEL) else {}
        moves = arrows({**worse, self.threat: ALARM, good: BEST})
        tints = {cell: PLAYER_COLOURS[player] for cell, player in self.sealed.items()}
        marks = explanation_marks(self.trapped, self.cut_off, self.chances or {})
        return picture(self.position, tints, moves + marks, caption)


def why(
    position: Position | str,
    move: Move | str | None = None,
    *,
    time: Time = ...,
    depth: int | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[list[Solution]], object] | None = None,
    coalition: bool = False,
) -> Explanation:
    """Explain `move`, or the best move: what it does, and how it compares with the best of the others.

    The options are those of `analyze`, with one second as the usual time. Three or four players are taken to play
    each for themselves, unless `coalition` is set.
    """
    position = unfinished(position, "no move to explain")
    limits = checked_limits(time, depth, nodes, threads, SECONDS_TO_MOVE)
    move = None if move is None else checked_move(position, move)
    ranking = Ranking(Solver(threads=limits.threads, memory=memory), position, coalition, progress)
    return explanation_of(ranking.search(limits, move, top=2), move)


def explanation_of(ranked: Sequence[Solution], move: Move | None = None) -> Explanation:
    """Explains a move of an analysis for the player to move, by default the first, against the best of the others."""
    own = next(each for each in ranked if move in (None, each.move))
    position, move, others = own.position, own.line[0], [each for each in ranked if each is not own]
    if not others:
        return explained(position, move, "It is the only move." * (len(position.legal_moves()) == 1))
    other, sign = others[0], 1 if own is ranked[0] else -1
    verdict = judge(other, own) if sign > 0 else judge(own, other)
    if verdict.best == verdict.move:
        words = f"{other.move} {'is just' if verdict.exact else 'looks about'} as good."
    else:
        words = f"The next best move found, {other.move}, {costs(verdict)}." if sign > 0 else str(verdict)
    worse = next((lesser for each in others if (lesser := judge(each, own)).clear), None)
    found = weighed(explained(position, move, words + punished(verdict), worse), verdict, other.line[0])
    if sign < 0 and verdict.clear:  # what it does is then no merit
        better = explained(position, verdict.best, worse=verdict)
        found = replace(found, text=f"{verdict}{punished(verdict)} Better: {better}", threat=None)
    return replace(found, chances=placement_chances(ranked))


def placement_chances(moves: Iterable[Solution]) -> dict[str, float] | None:
    """A search against a coalition says nothing about chances."""
    placed = (each for each in moves if not each.line[0].source and (each.position.players == 2 or not each.coalition))
    return {each.line[0].target: each.chance for each in placed} or None


def explained(position: Position, move: Move, words: str = "", worse: Verdict | None = None) -> Explanation:
    """What `move` gains, followed by `words`. What a clearly `worse` move gains as well is no reason for it."""
    effects, threat = effects_of(position, move), None
    matched = {gain.verb: gain.size for gain in _gains(position, worse.move)} if worse else {}
    gains = _gains(position, move)
    said = _worded(gain for gain in gains if gain.size > matched.get(gain.verb, 0))
    if not (said or move.source):  # a placement is still for something
        said = _worded(gains)
    if worse and (answer := worse.answer) and move.source and answer.source not in effects.trapped:
        met = threat_met(position, move, position.play(worse.move).turn, answer)
        said, threat = ([*said, met], answer) if met else (said, None)
    text = f"{move} {listed(said or [_quietly(position, move)])}. {words}".strip()
    return Explanation(position, move, text, *effects, threat, None, LEVEL, None, False)


def weighed(explanation: Explanation, verdict: Verdict, alternative: Move | None) -> Explanation:
    """With the figures of a verdict on the move explained or on its `alternative`."""
    sign = 1 if verdict.move == alternative else -1
    return replace(
        explanation,
        alternative=alternative,
        cost=verdict.loss if sign > 0 else -verdict.loss,
        cost_fish=sign * verdict.lost_fish or 0.0,
        cost_chance=sign * verdict.lost_chance or 0.0,
        punishment=verdict.answer if verdict.clear else None,
        exact=verdict.exact,
        mark=verdict.mark,
    )


def punished(verdict: Verdict) -> str:
    return refutation(verdict.position, verdict.move, verdict.answer) if verdict.clear else ""


def refutation(position: Position, move: Move, answer: Move | None) -> str:
    """What is wrong with a move, such as " B answers c3-d4, which traps A's penguin on e5." It may be empty."""
    words, after = "", position.play(move)
    if fish := stranded_fish(position, move):
        words = f" It leaves {fish} fish out of everyone's reach."
    if answer and after.turn != position.turn:
        harm = _worded(slide_gains(after, answer))
        words += f" {PLAYER_LETTERS[after.turn]} answers {answer}{f', which {listed(harm)}' if harm else ''}."
    return words


def _gains(position: Position, move: Move) -> list[Gain]:
    return [*(slide_gains(position, move) if move.source else placement_gains(position, move.target))]


def _worded(gains: Iterable[Gain]) -> list[str]:
    return [f"{gain.verb}s {gain.words}" for gain in gains]


def _quietly(position: Position, move: Move) -> str:
    """For a move that gains nothing that can be seen on the board."""
    fish = position.ice[move.target]
    if move.target in sole_reach(position):
        return f"slides onto {fish} fish that only {PLAYER_LETTERS[position.turn]} can reach"
    floes = [floe for line in lines_from(position.play(move), move.target) for floe in line]
    deed = "places a penguin" if move.source is None else f"lands on {fish} fish,"
    return f"{deed} in line with {floes_and_fish(position, floes) if floes else 'no free floe'}"
