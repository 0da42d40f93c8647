"""What one move loses against another, and how grave that is. Every view of a move presents this verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot, sqrt
from typing import Literal

from fishcore._engine.solution import Solution
from fishcore._engine.wording import amount
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._game.scores import LEVEL, Margin
from fishcore._util.text import chance_text, count

Mark = Literal["inaccuracy", "mistake", "blunder"]

# The least that a move must lose for each mark, either in fish or in its chance. The gravest comes first.
MARKS: dict[Mark, tuple[int, float]] = {"blunder": (8, 0.3), "mistake": (4, 0.2), "inaccuracy": (2, 0.1)}
_HOPELESS = 0.05  # a chance below which the game is decided


@dataclass(frozen=True)
class Verdict:
    """One move beside the best one. The margins are those of the player who moved."""

    position: Position  # before the move
    move: Move
    best: Move  # `move` itself if nothing was better
    margin: Margin  # after `move`
    best_margin: Margin  # after `best`
    exact: bool  # both margins are proven, and so is the loss
    lost_fish: float = 0.0
    lost_chance: float = 0.0  # from 0 to 1
    clear: bool = False  # there is a loss, and it is more than the noise of the search
    decided: bool = False  # the same player wins with either move, or is all but sure to
    coalition: bool = False  # the loss assumes that the others combine
    answer: Move | None = None  # a rival's, to `move`

    @property
    def loss(self) -> Margin:
        """What the move gave away, in whole fish. It is never below zero."""
        return self.best_margin - self.margin

    @property
    def mark(self) -> Mark | None:
        """Whether the move was an "inaccuracy", a "mistake" or a "blunder"."""
        return _mark_for(self.loss.fish, self.lost_chance) if self.clear else None

    def __str__(self) -> str:
        if self.best == self.move:
            return f"{self.move} loses nothing (proven)." if self.exact else f"No move looks better than {self.move}."
        decided = f" in a game that {'is' if self.exact else 'looks'} already decided" * self.decided
        mark = f" is {'an' if self.mark == 'inaccuracy' else 'a'} {self.mark}{decided}: it" if self.mark else ""
        return f"{self.move}{mark} {costs(self, f' against {self.best}')}{' (proven)' * self.exact}."


def _mark_for(fish: int, chance: float) -> Mark | None:
    """The chance counts in whole points, as it is shown."""
    return next((mark for mark, least in MARKS.items() if fish >= least[0] or round(chance, 2) >= least[1]), None)


def judge(played: Solution, best: Solution) -> Verdict:
    """From two Solutions of an analysis for the player to move. It searches nothing."""
    position, move, exact = played.position, played.line[0], played.exact and best.exact
    fish, chance = max(0.0, best.expected_fish - played.expected_fish), max(0.0, best.chance - played.chance)
    loss = best.margin - played.margin if exact else Margin(round(fish), 0)
    if move == best.move or (loss <= LEVEL if exact else not (round(fish, 1) or round(chance, 2))):
        return Verdict(position, move, move, played.margin, played.margin, exact)
    # A chance allows for the error already. It is all that is at stake while placing and where each plays for
    # themselves. Early slides have errors of several fish, which must not hide the loss of whole fish and much chance.
    least_fish, least_chance = MARKS["inaccuracy"]
    alone = (any(position.in_hand) or not played.coalition) and round(chance, 2) >= least_chance
    by_chance = alone or (fish >= least_fish and chance >= MARKS["mistake"][1])
    return Verdict(
        position,
        move,
        best.line[0],
        played.margin,
        played.margin + loss,
        exact,
        fish,
        chance,
        clear=exact or best.lower > played.upper or fish > noise(played, best) or by_chance,
        decided=best.chance < _HOPELESS or played.chance > 1 - _HOPELESS,
        coalition=played.coalition and position.players > 2 and position.contested_floes > 0,
        answer=played.line[1] if played.line[1:] and position.play(move).turn != position.turn else None,
    )


def noise(one: Solution, other: Solution) -> float:
    """In fish. Good estimates from one position share about half of their variance, rough ones less, a proof none."""
    both, rough = hypot(one.error, other.error), min(one.error, other.error) > 1.2
    return max(both - 0.5 if rough else both / sqrt(2), abs(one.error - other.error))


def in_doubt(played: Solution, other: Solution) -> bool:
    """Whether a longer search might well give `played` a mark, or clear it of one."""
    return 0 < other.expected_fish - played.expected_fish < MARKS["inaccuracy"][0] + noise(played, other)


def chance_tags(chances: Mapping[str, float]) -> dict[str, tuple[str, str]]:
    """For each placement its chance in words, and the mark that it would get for that, or "good"."""
    best = max(chances.values(), default=0)
    return {cell: (chance_text(chance), _mark_for(0, best - chance) or "good") for cell, chance in chances.items()}


def costs(verdict: Verdict, against: str = "") -> str:
    """Such as "costs 2 fish and the win"."""
    if not verdict.clear:
        return f"seems to cost {cost(verdict)}{against}, which is within the error of the search"
    return f"costs {cost(verdict)}{against}{' if the others combine' * verdict.coalition}"


def cost(verdict: Verdict) -> str:
    points, stake = round(100 * verdict.lost_chance), ""
    if points and verdict.exact and verdict.position.players == 2:
        stake = " and the win" if verdict.best_margin > LEVEL else " and the draw"
    elif points:
        stake = f" and {count(points, 'point')} of chance"
    return f"{'about ' * (verdict.clear and not verdict.exact)}{_lost_fish(verdict)}{stake}"


def lost(verdict: Verdict) -> str:
    """One figure, for a list of moves. Those who play for themselves are judged by their chance."""
    by_chance = verdict.position.players > 2 and not (verdict.exact or verdict.coalition)
    points = round(100 * verdict.lost_chance)
    return count(points, "point") if by_chance and points else _lost_fish(verdict)


def _lost_fish(verdict: Verdict) -> str:
    return amount(verdict.loss) if verdict.exact else f"{verdict.lost_fish:.1f} fish"
