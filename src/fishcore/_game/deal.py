"""Deals new boards."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from fishcore import _core
from fishcore._game.arrays import listed
from fishcore._game.layout import RULES, checked_size
from fishcore._game.position import Position
from fishcore._util.checks import one_of, seed_or_fresh, true_or_false, whole_number
from fishcore._util.errors import ArgumentError, quoted, reworded


def _checked_mix(mix: Sequence[int]) -> tuple[int, ...]:
    counts = re.split("[,/ ]+", mix.strip()) if isinstance(mix, str) else listed("mix", mix)
    if len(counts) != 3:
        raise ArgumentError(f"mix must count the floes of one, two and three fish, as in 30,20,10, not {quoted(mix)}")
    return tuple(whole_number("mix", int(n) if str(n).isdecimal() else n, 0, 64) for n in counts)


class Setup(NamedTuple):
    """The options of `deal` but for the seed, as given or, once `checked`, as numbers and tuples."""

    players: int = 2
    rules: str = "classic"
    even: bool = False
    first_row: int = 8
    size: Any = None
    penguins: int | None = None
    holes: int = 0
    mix: Any = None

    def checked(self) -> "Setup":
        setup = Setup(
            players=whole_number("players", self.players, 2, 4),
            rules=one_of("rules", self.rules, RULES),
            even=true_or_false("even", self.even),
            first_row=whole_number("first_row", self.first_row, 7, 8),
            size=None if self.size is None else checked_size(self.size),
            penguins=None if self.penguins is None else whole_number("penguins", self.penguins, 1, 4),
            holes=whole_number("holes", self.holes, 0, 64),
            mix=None if self.mix is None else _checked_mix(self.mix),
        )
        if setup.rules == "sc2023" and setup.players != 2:
            raise ArgumentError(f"sc2023 has two players, not {setup.players}")
        if setup.rules == "sc2023" and (setup.even or setup.first_row != 8 or setup.size or setup.holes or setup.mix):
            raise ArgumentError("sc2023 has a board of its own, so even, first_row, size, holes and mix do not apply")
        if setup.size and setup.first_row != 8:
            raise ArgumentError("with a size all rows are equally long, so first_row does not apply")
        return setup

    def native(self) -> _core.Setup:
        return _core.Setup(self.players, self.rules == "sc2023", self.first_row, self.even, *self[4:])

    def deal(self, seed: int) -> Position:
        with reworded(kind=ArgumentError):
            return Position(_core.deal(self.native(), seed))


def deal(
    *,
    players: int = 2,
    seed: int | None = None,
    even: bool = False,
    first_row: int = 8,
    rules: str = "classic",
    size: tuple[int, int] | str | None = None,
    penguins: int | None = None,
    holes: int = 0,
    mix: Sequence[int] | None = None,
) -> Position:
    """A new game. A seed gives the same floes on every platform, in every release and for any number of players.

    even: no two three-fish floes touch, and each pair of rows is within one fish of its share.
    first_row: the length of the top row of the box's board, 7 or 8.
    rules: under sc2023 the board is drawn as the tournament's version 23.0.3 drew it.
    size: rows and columns, up to (8, 8), in place of the box's outline. The fish keep the box's proportions.
    penguins: for each player, 1 to 4. Left out, two, three or four players have four, three or two.
    holes: how many cells, chosen at random, are water.
    mix: how many floes have one, two and three fish, such as (20, 20, 20). Together they must fill the board.
    """
    return Setup(players, rules, even, first_row, size, penguins, holes, mix).checked().deal(seed_or_fresh(seed))
