"""Deals new boards."""

import os
from typing import NamedTuple

from fishcore import _core
from fishcore._game.cells import Size
from fishcore._game.layout import RULES, checked_size
from fishcore._game.position import Position
from fishcore._util.checks import checked_seed, one_of, whole_number
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8), "little")


class Setup(NamedTuple):
    """The options of `deal` but for the seed, as plain values."""

    players: int = 2
    rules: str = "classic"
    even: bool = False
    first_row: int = 8
    size: Size | None = None
    penguins: int | None = None
    holes: int = 0

    def checked(self) -> "Setup":
        if self.even not in (True, False):
            raise WrongTypeError(f"even must be True or False, not {quoted(self.even)}")
        setup = Setup(
            players=whole_number("players", self.players, 2, 4),
            rules=one_of("rules", self.rules, RULES),
            even=bool(self.even),
            first_row=whole_number("first_row", self.first_row, 7, 8),
            size=None if self.size is None else checked_size(self.size),
            penguins=None if self.penguins is None else whole_number("penguins", self.penguins, 1, 4),
            holes=whole_number("holes", self.holes, 0, 64),
        )
        if setup.rules == "sc2023" and setup.players != 2:
            raise ArgumentError(f"sc2023 has two players, not {setup.players}")
        if setup.rules == "sc2023" and (setup.even or setup.first_row != 8 or setup.size or setup.holes):
            raise ArgumentError("sc2023 has a board of its own, so even, first_row, size and holes do not apply")
        if setup.size and setup.first_row != 8:
            raise ArgumentError("with a size all rows are equally long, so first_row does not apply")
        return setup

    def native(self) -> _core.Setup:
        sc2023 = self.rules == "sc2023"
        return _core.Setup(self.players, sc2023, self.first_row, self.even, self.size, self.penguins, self.holes)

    def deal(self, seed: int) -> Position:
        try:
            return Position(_core.deal(self.native(), seed))
        except ValueError as error:
            raise ArgumentError(f"{error}; choose a larger size, or fewer penguins or holes") from None


def deal(
    *,
    players: int = 2,
    seed: int | None = None,
    even: bool = False,
    first_row: int = 8,
    rules: str = "classic",
    size: tuple[int, int] | None = None,
    penguins: int | None = None,
    holes: int = 0,
) -> Position:
    """A new game. A seed gives the same floes on every platform, in every release and for any number of players.

    even: no two three-fish floes touch, and each pair of rows is within one fish of its share.
    first_row: the length of the top row of the box's board, 7 or 8.
    rules: under sc2023 the board is drawn as the tournament's version 23.0.3 drew it.
    size: rows and columns, up to (8, 8), in place of the box's outline. The fish keep the box's proportions.
    penguins: for each player, 1 to 4. Left out, two, three or four players have four, three or two.
    holes: how many cells, chosen at random, are water.
    """
    setup = Setup(players, rules, even, first_row, size, penguins, holes).checked()
    return setup.deal(fresh_seed() if seed is None else checked_seed(seed))
