"""Which board and which seating each game of a match has."""

from dataclasses import dataclass
from itertools import permutations

from fishcore._game.deal import deal
from fishcore.arena._game import Pairing


@dataclass(frozen=True)
class Schedule:
    """A game depends only on its number, counted from 1, so a match can be resumed, extended or spread out."""

    seats: int
    rotate: bool
    seed: int
    rules: str
    even: bool
    first_row: int

    @property
    def games_per_deal(self) -> int:
        return self.seats if self.rotate else 1

    def pairing(self, number: int) -> Pairing:
        index, shift = divmod(number - 1, self.games_per_deal)
        order = tuple(range(self.seats))
        if self.rotate:
            # Turning the table keeps who follows whom, so that changes from deal to deal.
            circles = list(permutations(order[1:]))
            circle = (0, *circles[index % len(circles)])
            order = circle[-shift:] + circle[:-shift]
        seed = self.seed + index
        start = deal(players=self.seats, seed=seed, even=self.even, first_row=self.first_row, rules=self.rules)
        return Pairing(number, seed, start, order)
