"""Which board and which seating each game of a match has."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

from fishcore._game.deal import Setup
from fishcore._game.layout import size_text
from fishcore._game.position import Position
from fishcore.arena._game import Pairing


@dataclass(frozen=True)
class Schedule:
    """A game depends only on its number, counted from 1, so a match can be resumed, extended or spread out.

    All the games on one deal come before those on the next, so a tournament that is stopped early is still fair.
    """

    players: int
    setup: Setup
    rotate: bool
    seed: int
    starts: tuple[Position, ...]  # played in turn, in place of deals
    tournament: str | None  # "round robin" or "gauntlet"

    @cached_property
    def tables(self) -> list[tuple[int, ...]]:
        """The groups of players who meet."""
        if self.tournament == "gauntlet":
            return [(0, rival) for rival in range(1, self.players)]
        return list(combinations(range(self.players), self.setup.players))

    @property
    def games_per_table(self) -> int:
        return self.setup.players if self.rotate else 1

    @property
    def games_per_deal(self) -> int:
        return self.games_per_table * len(self.tables)

    def pairing(self, number: int) -> Pairing:
        index, within = divmod(number - 1, self.games_per_deal)
        table, shift = divmod(within, self.games_per_table)
        order = self.tables[table]
        if self.rotate:
            # Turning the table keeps who follows whom, so that changes from deal to deal.
            circles = list(permutations(order[1:]))
            circle = (order[0], *circles[index % len(circles)])
            order = circle[-shift:] + circle[:-shift]
        deal = self.seed + index
        return Pairing(
            number, deal, self.starts[index % len(self.starts)] if self.starts else self.setup.deal(deal), order
        )

    def settings(self) -> dict[str, Any]:
        """As JSON values. The starts are not listed: each game is checked against its own, so more can be added."""
        deals = self.setup._asdict() | {"size": self.setup.size and size_text(self.setup.size)}
        settings = {"seats": deals.pop("players"), "rotate": self.rotate, "seed": self.seed, **deals}
        settings |= {"starts": bool(self.starts), "tournament": self.tournament}
        # Those that are not used are left out, so that a new option does not make an old file another match's.
        return {name: value for name, value in settings.items() if value or name in ("rotate", "seed", "even")}
