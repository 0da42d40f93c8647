"""What one move loses against another, and how grave that is."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._game.scores import Margin

Mark = Literal["inaccuracy", "mistake", "blunder"]

LEVEL = Margin(0, 0)
# The least that a move must lose for each mark, either in fish or in its chance. The gravest comes first.
MARKS: dict[Mark, tuple[int, float]] = {"blunder": (8, 0.3), "mistake": (4, 0.2), "inaccuracy": (2, 0.1)}
# For estimating two moves afresh: some hundredths of a second.
_EVEN_DEPTH, _EVEN_NODES = 5, 200_000


class Loss(NamedTuple):
    """It is never below zero. Unless it is `exact` it is in whole fish, since floes are not estimated."""

    margin: Margin = LEVEL
    chance: float = 0.0
    exact: bool = False

    @property
    def mark(self) -> Mark | None:
        reached = (mark for mark, (fish, chance) in MARKS.items() if self.margin.fish >= fish or self.chance >= chance)
        return next(reached, None)

    def __str__(self) -> str:
        return f"{'' if self.exact else 'about '}{amount(self.margin)}"


def loss_between(better: Solution, worse: Solution) -> Loss:
    """Both must be proven, or both estimated to one depth: estimates swing from one depth to the next."""
    exact = better.exact and worse.exact
    # Rounded down, because a move that looks best tends to be one whose estimate is too high.
    margin = better.margin - worse.margin if exact else Margin(int(better.expected_fish - worse.expected_fish), 0)
    return Loss(margin, max(0.0, better.chance - worse.chance), exact) if margin > LEVEL else Loss(exact=exact)


def exceeds_noise(fish: Sequence[float], depth: int) -> bool:
    """Whether a move's estimated losses, at the depths up to `depth`, may be held against a player.

    A best move often seems to lose a fish or two, but seldom depth after depth. bench/checks measures this.
    """
    return fish[-1] >= (3 if depth > 1 else 4) or (len(fish) >= 3 and min(fish[-3:]) >= 2)


def loss_of(move: Solution, against: Solution) -> Loss:
    """What one move of an analysis loses against another. An estimate stays within what their bounds prove."""
    if move.exact and against.exact:
        return loss_between(against, move)
    loss = loss_between(*_at_one_depth(against, move))
    least, most = against.lower - move.upper, against.upper - move.lower
    fish = max(min(loss.margin.fish, most.fish), least.fish)
    return Loss(Margin(fish, 0), loss.chance) if fish > 0 else Loss()


def clear_loss(move: Solution, against: Solution) -> Loss:
    """For a move that somebody chose: `loss_of`, unless that may be noise."""
    loss = loss_of(move, against)
    proven = loss.exact or against.lower > move.upper
    return loss if proven or exceeds_noise([loss.margin.fish], max(move.depth, against.depth)) else Loss()


def _at_one_depth(one: Solution, other: Solution) -> tuple[Solution, Solution]:
    if not (one.exact or other.exact) and one.depth == other.depth:
        return one, other
    depth = max(1, min(_EVEN_DEPTH, *(each.depth for each in (one, other) if not each.exact)))
    moves = [one.line[0], other.line[0]]
    found = Solver(memory=8).analyze(one.position, player=one.player, only=moves, depth=depth, nodes=_EVEN_NODES)
    first, second = sorted(found, key=lambda each: moves.index(each.line[0]))
    return first, second


def amount(margin: Margin, *, sign: str = "") -> str:
    """Fish, or floes where the fish are level and so the floes decide."""
    if margin.fish or not margin.floes:
        return f"{margin.fish:{sign}d} fish"
    return f"{margin.floes:{sign}d} floe{'s' if abs(margin.floes) > 1 else ''}"
