"""Deals new boards."""

import os

from fishcore import _core
from fishcore._game.layout import RULES
from fishcore._game.position import Position
from fishcore._util.checks import checked_seed, one_of, whole_number
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8), "little")


def deal(
    *, players: int = 2, seed: int | None = None, even: bool = False, first_row: int = 8, rules: str = "classic"
) -> Position:
    """A new game. A seed gives the same floes on every platform, in every release and for any number of players.

    With `even`, no two three-fish floes touch and each pair of rows holds 24 to 26 fish. `first_row` is the
    length of the top row, 7 or 8. Under sc2023 the board is drawn as the tournament's version 23.0.3 drew it.
    """
    players = whole_number("players", players, 2, 4)
    first_row = whole_number("first_row", first_row, 7, 8)
    if even not in (True, False):
        raise WrongTypeError(f"even must be True or False, not {quoted(even)}")
    sc2023 = one_of("rules", rules, RULES) == "sc2023"
    if sc2023 and players != 2:
        raise ArgumentError(f"sc2023 has two players, not {players}")
    if sc2023 and (even or first_row != 8):
        raise ArgumentError("sc2023 has a board of its own, so even and first_row do not apply")
    return Position(
        _core.deal(fresh_seed() if seed is None else checked_seed(seed), players, sc2023, first_row, bool(even))
    )
