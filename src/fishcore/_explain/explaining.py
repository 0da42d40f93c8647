"""Why a move is good, or is not, in a sentence or two."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from fishcore._engine.limits import DEFAULT_MEMORY, SECONDS_TO_MOVE, Time, checked_limits
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._explain.effects import (
    Effects,
    clauses,
    effects_of,
    floes_in_line,
    harm_done,
    listed,
    stranded_fish,
    threat_met,
    with_turn,
)
from fishcore._explain.losses import LEVEL, Loss, clear_loss, loss_of
from fishcore._explain.pictures import explanation_svg
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.position import Position, as_position
from fishcore._game.scores import Margin
from fishcore._render.drawing import sole_reach
from fishcore._util.errors import ArgumentError
from fishcore._util.text import count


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

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `fishcore why --json` prints it."""
        plain = {
            name: str(value) if isinstance(value, Move | Position) else value for name, value in vars(self).items()
        }
        return plain | {"trapped": [*self.trapped], "cut_off": [*self.cut_off], "cost": self.cost._asdict()}

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Explanation: {self}>"

    def _repr_svg_(self) -> str:
        return self._svg(self.text)

    def _svg(self, caption: str = "") -> str:
        good, bad = (self.alternative, self.move) if self.cost < LEVEL else (self.move, self.alternative)
        worse = (bad, self.punishment) if self.cost else (None, None)
        effects = Effects(self.sealed, self.trapped, self.cut_off)
        return explanation_svg(self.position, effects, good, *worse, self.threat, caption)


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
) -> Explanation:
    """Explain `move`, or the best move: what it does, and how it compares with the best of the others.

    The options are those of `analyze`, with one second as the usual time.
    """
    position = as_position(position)
    if position.is_over:
        raise ArgumentError("the game is over, so there is no move to explain")
    limits = checked_limits(time, depth, nodes, threads, SECONDS_TO_MOVE)
    solver = Solver(threads=limits.threads, memory=memory)

    def best(top: int, among: list[Move], searches: int) -> list[Solution]:
        seconds, share = limits.seconds and limits.seconds / searches, limits.nodes and max(1, limits.nodes // searches)
        return solver.analyze(position, top=top, only=among, time=seconds, depth=depth, nodes=share, progress=progress)

    moves = position.legal_moves()
    if move is not None:
        position.play(move)  # which says why a move is illegal
    if move is None or len(moves) == 1:
        return explanation_of(best(2, moves, 1))
    move = Move.parse(move) if isinstance(move, str) else move
    return explanation_of(best(1, [move], 2) + best(1, [other for other in moves if other != move], 2))


def explanation_of(solutions: Sequence[Solution]) -> Explanation:
    """Explains the first move of an analysis for the player to move, against the second if there is one."""
    position, move = solutions[0].position, solutions[0].line[0]
    if len(solutions) == 1:
        return explained(position, move, "It is the only move." if len(position.legal_moves()) == 1 else "")
    own, other = solutions[:2]
    alternative = other.line[0]
    if (other.margin, other.expected_fish) > (own.margin, own.expected_fish):
        gain, loss = Loss(), clear_loss(own, other)
    else:
        gain, loss = loss_of(other, own), Loss()
    if loss.margin:
        verdict = cost_sentence(position, f"Against {alternative} it", own.line, loss, other.margin)
        return explained(position, move, verdict, alternative, loss._replace(margin=-loss.margin), own.line)
    if gain.margin:
        verdict = cost_sentence(position, f"The next best move found, {alternative},", other.line, gain, own.margin)
        return explained(position, move, verdict, alternative, gain, other.line)
    verdict = f"{alternative} {'is just' if gain.exact else 'looks about'} as good."
    return explained(position, move, verdict, alternative, gain)


def explained(
    position: Position,
    move: Move,
    verdict: str = "",
    alternative: Move | None = None,
    cost: Loss = Loss(),  # noqa: B008 (a tuple)
    worse_line: Sequence[Move] = (),
) -> Explanation:
    """What `move` does, followed by a `verdict` on it. `worse_line` begins with the worse of the two moves."""
    effects = effects_of(position, move)
    said, threat = clauses(position, effects), None
    if (met := threat_met(position, move)) and met[1].source not in effects.trapped:
        passed, slide = met
        harm = harm_done(passed, slide, ending="")
        if harm or not said:
            threat, name = slide, f"{PLAYER_LETTERS[passed.turn]}'s {slide}"
            blocked = slide not in with_turn(position.play(move), passed.turn).legal_moves()
            clause = f"blocks {name}" if blocked else f"meets the threat of {name}"
            said.append(f"{clause}, which would {listed(harm)}" if harm else clause)
    text = f"{move} {listed(said or [_quietly(position, move)])}. {verdict}".strip()
    punishment = _answer(position, worse_line)
    return Explanation(position, move, text, *effects, threat, alternative, cost.margin, punishment, cost.exact)


def cost_sentence(position: Position, subject: str, line: Sequence[Move], loss: Loss, best: Margin) -> str:
    """What the first move of `line` loses against the `best` margin, and how it is punished."""
    stake = ""
    if position.players > 2:
        stake = " if the others combine"
    elif loss.exact and best - loss.margin <= LEVEL < best:
        stake = " and the win"
    elif loss.exact and not best:
        stake = " and the draw"
    return f"{subject} costs {loss}{stake}{punished(position, line)}."


def punished(position: Position, line: Sequence[Move]) -> str:
    """What is wrong with the first move of `line`, such as ": B answers c3-d4, which traps A's penguin on e5"."""
    said = []
    if fish := stranded_fish(position, line[0]):
        said.append(f"it leaves {fish} fish out of everyone's reach")
    if answer := _answer(position, line):
        after = position.play(line[0])
        harm = harm_done(after, answer)
        said.append(f"{PLAYER_LETTERS[after.turn]} answers {answer}" + (f", which {listed(harm)}" if harm else ""))
    return f": {', and '.join(said)}" if said else ""


def _answer(position: Position, line: Sequence[Move]) -> Move | None:
    return line[1] if len(line) > 1 and position.play(line[0]).turn != position.turn else None


def _quietly(position: Position, move: Move) -> str:
    """For a move that seals nothing off and hinders nobody."""
    mover, ice, after = position.turn, position.ice, position.play(move)
    if move.target in sole_reach(position):
        return f"slides onto {ice[move.target]} fish that only {PLAYER_LETTERS[mover]} can reach"
    floes = floes_in_line(after, move.target)
    sight = f"{count(len(floes), 'floe')} ({sum(ice[cell] for cell in floes)} fish)" if floes else "no free floe"
    deed = "places a penguin" if move.source is None else f"lands on {ice[move.target]} fish,"
    return f"{deed} in line with {sight}"
