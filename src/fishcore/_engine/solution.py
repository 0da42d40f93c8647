"""What a search has found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from math import inf
from typing import Any, Literal

from fishcore import _core
from fishcore._engine.evaluation import checked_player, evaluate
from fishcore._engine.wording import final_result, gap, standing
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import MOVES, Move
from fishcore._game.position import Position
from fishcore._game.scores import LEVEL, Margin, margin_of
from fishcore._util.checks import one_of
from fishcore._util.errors import NotationError
from fishcore._util.plain import attributes
from fishcore._util.text import chance_text

MARGINS = ("margin", "lower", "upper")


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
    # While a proof is under way: the margin in fish that it tries to reach, and the moves known to fall short of it.
    testing: int | None = field(default=None, compare=False)
    settled: int = field(default=0, compare=False)
    visited: int | None = None  # positions, where `nodes` measures work
    _expected_fish: float | None = field(default=None, compare=False)
    _chances: tuple[float, ...] | None = field(default=None, compare=False)
    _error: float = field(default=inf, compare=False)

    @property
    def expected_fish(self) -> float:
        """The margin in fish with its fraction. It lies within the bounds, and is `margin.fish` when that is exact."""
        fish = self.margin.fish if self._expected_fish is None else self._expected_fish
        return float(min(max(fish, self.lower.fish), self.upper.fish))

    @property
    def error(self) -> float:
        """In fish: nine times in ten the true margin lies within `expected_fish ± error`. It is 0 once proven."""
        return min(self._error, max(self.expected_fish - self.lower.fish, self.upper.fish - self.expected_fish))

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
        if self.lower > LEVEL:
            return "win"
        if self.upper < LEVEL:
            return "loss"
        return "draw" if self.lower == self.upper else None

    def to_dict(self) -> dict[str, Any]:
        """One flat row of plain values, ready for a data frame."""
        return {
            **attributes(self, "position", "player", "move"),
            "line": " ".join(map(str, self.line)),
            **attributes(self, "exact", "outcome"),
            **{f"{name}_{part}": n for name in MARGINS for part, n in getattr(self, name)._asdict().items()},
            **attributes(self, "expected_fish", "error", "chance", "depth", "nodes", "seconds", "visited", "coalition"),
            "chances": " ".join(map(str, self.chances)),
        }

    @staticmethod
    def from_dict(row: Mapping[str, Any]) -> Solution:
        """Read what `to_dict` or a command's `--json` gave, also after a trip through CSV or a data frame."""
        try:
            given = {name: value for name, value in row.items() if str(value) not in ("", "None", "nan", "<NA>")}
            position = Position.parse(given["position"])
            player, line = checked_player(position, int(given["player"])), _items(given.get("line", ""))
            reduce(Position.play, line, position)
            margin, lower, upper = (_margin_in(given, name) for name in MARGINS)
            exact, chances = _truth(given["exact"]), tuple(map(float, _items(given.get("chances", ""))))
            if "chance" in given and not chances:  # an older row has only the player's own
                own, rivals = float(given["chance"]), position.players - 1
                chances = tuple(own if seat == player else (1 - own) / rivals for seat in range(position.players))
            if not lower <= margin <= upper or (exact and lower != upper) or len(chances) not in (0, position.players):
                raise ValueError("its margin, bounds and chances do not fit together")
            return Solution(
                *(position, player, tuple(map(Move.parse, line)), exact, margin, lower, upper),
                depth=int(given["depth"]),
                nodes=int(given["nodes"]),
                seconds=float(given["seconds"]),
                coalition=_truth(given.get("coalition", True)),
                visited=int(given["visited"]) if "visited" in given else None,
                _expected_fish=float(given.get("expected_fish", margin.fish)),
                _chances=chances or None,
                _error=float(given.get("error", inf)),
            )
        except (KeyError, ValueError, TypeError, AttributeError, OverflowError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise NotationError(f"the row is not a Solution: {cause}") from None

    def __str__(self) -> str:
        if self.move is None:
            return f"The game is over: {final_result(self.position)}"
        verdict = _verdict_for_two(self) if self.position.players == 2 else _verdict_for_many(self)
        mover = self.position.turn
        addressed = verdict.startswith(f"{PLAYER_LETTERS[mover]} ")
        return f"{verdict}: {'play' if addressed else f'{PLAYER_LETTERS[mover]} plays'} {self.move}"

    def __repr__(self) -> str:
        return f"<Solution: {self}>"


def solution_from(report: _core._Report, position: Position, player: int, coalition: bool) -> Solution:
    codes, exact, value, low, high, depth, nodes, seconds, expected, chances, tested, settled, visited, error = report
    line, testing = tuple([MOVES[code] for code in codes]), None if tested is None else margin_of(tested).fish
    found = line, exact, margin_of(value), margin_of(low), margin_of(high), depth, nodes, seconds, coalition
    return Solution(position, player, *found, testing, settled, visited, expected, chances[: position.players], error)


def chances_text(solution: Solution) -> str:
    return ", ".join(f"{PLAYER_LETTERS[seat]} {chance_text(chance)}" for seat, chance in enumerate(solution.chances))


def pace_text(solutions: list[Solution], seconds: float) -> str:
    return f"{sum(each.visited or 0 for each in solutions) / max(seconds, 1e-6):,.0f} positions/s"


def _margin_in(row: Mapping[str, Any], name: str) -> Margin:
    pair = row[name] if name in row else {part: row[f"{name}_{part}"] for part in Margin._fields}
    return Margin(int(pair["fish"]), int(pair["floes"]))


def _items(value: Any) -> list[Any]:
    return value.split() if isinstance(value, str) else list(value)


def _truth(value: object) -> bool:
    return one_of("a truth value", str(value).lower(), ("true", "false")) == "true"


def _verdict_for_two(solution: Solution) -> str:
    margin = solution.margin
    leader = PLAYER_LETTERS[solution.player if margin > LEVEL else 1 - solution.player]
    if solution.outcome == "draw":
        return "It is a draw"
    if solution.exact:
        return f"{leader} wins by {gap(margin)}"
    if solution.outcome:
        return f"{leader} wins (proven), by an estimated {gap(margin)}"
    if not margin.fish:
        return "The game looks level (an estimate, not proven)"
    return f"{leader} leads by about {gap(margin)} (an estimate, not proven)"


def _verdict_for_many(solution: Solution) -> str:
    margin, name = solution.margin, PLAYER_LETTERS[solution.player]
    if not solution.coalition and solution.outcome != "win":
        return f"{name} has a chance of {chance_text(solution.chance)} if everyone plays for themselves (an estimate)"
    by = gap(margin) if solution.exact else f"an estimated {gap(margin)}"
    if solution.outcome == "win":
        return f"{name} can force a win by {by}"
    if solution.outcome == "draw":
        return f"{name} can force a draw, but cannot force a win if the others combine"
    if solution.outcome == "loss":
        return f"{name} cannot force a win if the others combine, and then ends behind by {by}"
    return f"{name} ends {standing(margin, exact=False)} if the others combine (an estimate, not proven)"
