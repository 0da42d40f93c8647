"""What a search has found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from fishcore._engine.evaluation import evaluate
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import MOVES, Move
from fishcore._game.position import Position
from fishcore._game.scores import Margin, margin_of
from fishcore._util.text import count

if TYPE_CHECKING:
    from fishcore._core import _Report

_LEVEL = Margin(0, 0)


@dataclass(frozen=True, repr=False)
class Solution:
    """The margin that `player` can force in `position`, as far as it is known. `str` says it in a sentence.

    `lower` and `upper` are always proven. If `exact`, they meet at `margin` and `line` is best play to the end of
    the game. Otherwise `margin` is an estimate between them, from a search `depth` plies deep.
    """

    position: Position
    player: int
    line: tuple[Move, ...]
    exact: bool
    margin: Margin
    lower: Margin
    upper: Margin
    depth: int
    nodes: int
    seconds: float
    coalition: bool = True  # False if three or four players were each taken to play for themselves
    testing: int | None = None  # while a proof is under way: the margin in fish that it is trying to reach
    settled: int = 0  # and how many of the moves are known to fall short of that
    _expected_fish: float | None = None  # these two are missing from a pickle of 0.1.0
    _chances: tuple[float, ...] | None = None

    @property
    def expected_fish(self) -> float:
        """The margin in fish with its fraction. It lies within the bounds, and is `margin.fish` when that is exact."""
        fish = self.margin.fish if self._expected_fish is None else self._expected_fish
        return float(min(max(fish, self.lower.fish), self.upper.fish))

    @property
    def chances(self) -> tuple[float, ...]:
        """Each seat's expected share of the game's point, from 0 to 1."""
        if self._chances is not None:
            return self._chances
        seats = range(self.position.players)
        if self.outcome == "win" or (self.outcome and len(seats) == 2):
            own = {"win": 1.0, "draw": 0.5, "loss": 0.0}[self.outcome]
            return tuple(own if seat == self.player else 1 - own for seat in seats)
        return tuple(evaluate(self.position, seat).chance for seat in seats)

    @property
    def chance(self) -> float:
        """The player's own share. With two players it is 1, 0.5 or 0 once the outcome is proven."""
        return self.chances[self.player]

    @property
    def move(self) -> Move | None:
        """The first move of the line, or None when the game is over."""
        return self.line[0] if self.line else None

    @property
    def outcome(self) -> Literal["win", "draw", "loss"] | None:
        """The player's result, as soon as the bounds decide it."""
        if self.lower > _LEVEL:
            return "win"
        if self.upper < _LEVEL:
            return "loss"
        return "draw" if self.lower == self.upper else None

    def to_dict(self) -> dict[str, Any]:
        """One flat row of plain values, ready for a data frame."""
        return {
            "position": str(self.position),
            "player": self.player,
            "move": None if self.move is None else str(self.move),
            "line": " ".join(map(str, self.line)),
            "exact": self.exact,
            "outcome": self.outcome,
            "margin_fish": self.margin.fish,
            "margin_floes": self.margin.floes,
            "lower_fish": self.lower.fish,
            "lower_floes": self.lower.floes,
            "upper_fish": self.upper.fish,
            "upper_floes": self.upper.floes,
            "expected_fish": self.expected_fish,
            "chance": self.chance,
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": self.seconds,
        }

    def __str__(self) -> str:
        if self.move is None:
            return f"The game is over: {final_result(self.position)}"
        verdict = _verdict_for_two(self) if self.position.players == 2 else _verdict_for_many(self)
        mover = self.position.turn
        addressed = verdict.startswith(f"{PLAYER_LETTERS[mover]} ")
        return f"{verdict}: {'play' if addressed else f'{PLAYER_LETTERS[mover]} plays'} {self.move}"

    def __repr__(self) -> str:
        return f"<Solution: {self}>"


def solution_from(report: _Report, position: Position, player: int, coalition: bool) -> Solution:
    line, exact, value, lower, upper, depth, nodes, seconds, expected, chances, testing, settled = report
    margin = margin_of(value)
    low, high = (margin, margin) if lower == upper else (margin_of(lower), margin_of(upper))
    solution = object.__new__(Solution)  # a frozen class's own __init__ takes a seventh of a small solve
    fields = vars(solution)  # set one by one, as `update` would give each Solution its own copy of the keys
    fields["position"] = position
    fields["player"] = player
    fields["line"] = tuple([MOVES[code] for code in line])
    fields["exact"] = exact
    fields["margin"] = margin
    fields["lower"] = low
    fields["upper"] = high
    fields["depth"] = depth
    fields["nodes"] = nodes
    fields["seconds"] = seconds
    fields["coalition"] = coalition
    fields["testing"] = None if testing is None else margin_of(testing).fish
    fields["settled"] = settled
    fields["_expected_fish"] = expected
    fields["_chances"] = chances[: position.players]
    return solution


def _gap(margin: Margin) -> str:
    if margin.fish:
        return f"{abs(margin.fish)} fish"
    return f"{count(abs(margin.floes), 'floe')}, level on fish"


def final_result(position: Position) -> str:
    """Who won a finished game, and by how much."""
    names = " and ".join(PLAYER_LETTERS[winner] for winner in position.winners)
    if len(position.winners) > 1:
        return f"{names} draw"
    *_, second, first = sorted(position.scores)
    return f"{names} wins by {_gap(Margin(*first) - second)}"


def _verdict_for_two(solution: Solution) -> str:
    margin = solution.margin
    leader = PLAYER_LETTERS[solution.player if margin > _LEVEL else 1 - solution.player]
    if solution.outcome == "draw":
        return "It is a draw"
    if solution.exact:
        return f"{leader} wins by {_gap(margin)}"
    if solution.outcome:
        return f"{leader} wins (proven), by an estimated {_gap(margin)}"
    if not margin.fish:
        return "The game looks level (an estimate, not proven)"
    return f"{leader} leads by about {_gap(margin)} (an estimate, not proven)"


def _verdict_for_many(solution: Solution) -> str:
    margin, name = solution.margin, PLAYER_LETTERS[solution.player]
    if not solution.coalition and solution.outcome != "win":
        return f"{name} has a chance of {solution.chance:.0%} if everyone plays for themselves (an estimate)"
    gap = _gap(margin) if solution.exact else f"an estimated {_gap(margin)}"
    if solution.outcome == "win":
        return f"{name} can force a win by {gap}"
    if solution.outcome == "draw":
        return f"{name} can force a draw, but cannot force a win if the others combine"
    if solution.outcome == "loss":
        return f"{name} cannot force a win if the others combine, and then ends behind by {gap}"
    standing = f"about {_gap(margin)} {'ahead' if margin.fish > 0 else 'behind'}" if margin.fish else "about level"
    return f"{name} ends {standing} if the others combine (an estimate, not proven)"
