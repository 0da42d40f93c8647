"""Deals new boards."""

import os
from itertools import combinations

from fishcore._game.cells import line_between
from fishcore._game.layout import RULES, build_state, padding
from fishcore._game.position import Position
from fishcore._util.checks import MAX_SEED, checked_seed, one_of, whole_number
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted

_THREES, _TWOS = 10, 20  # of the box's sixty floes


class _Dice:
    """SplitMix64. Python's and NumPy's generators may change between releases, and a seed's board must not."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & MAX_SEED
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MAX_SEED
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MAX_SEED
        return (bits ^ bits >> 31) * limit >> 64

    def draw(self, cells: list[int]) -> int:
        return cells.pop(self.below(len(cells)))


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
    dice = _Dice(fresh_seed() if seed is None else checked_seed(seed))
    if one_of("rules", rules, RULES) == "classic":
        fish = _boxed_board(dice, first_row, even)
    elif players != 2:
        raise ArgumentError(f"sc2023 has two players, not {players}")
    elif even or first_row != 8:
        raise ArgumentError("sc2023 has a board of its own, so even and first_row do not apply")
    else:
        fish = _tournament_board(dice)
    return Position(build_state(fish, [], players=players, rules=rules))


def _boxed_board(dice: _Dice, first_row: int, even: bool) -> list[int]:
    lengths = [first_row, 15 - first_row] * 4
    outline = [8 * row + start + step for row, start in enumerate(padding(lengths)) for step in range(lengths[row])]
    while True:  # starting afresh after each miss keeps all even boards equally likely
        ones = outline.copy()
        threes = [dice.draw(ones) for _ in range(_THREES)]
        if even and any(abs(a - b) <= 9 and line_between(a, b) == [b] for a, b in combinations(threes, 2)):
            continue
        twos = [dice.draw(ones) for _ in range(_TWOS)]
        fish = [0] * 64
        for count, cells in enumerate((ones, twos, threes), 1):
            for cell in cells:
                fish[cell] = count
        if not even or all(24 <= sum(fish[start : start + 16]) <= 26 for start in range(0, 64, 16)):
            return fish


def _tournament_board(dice: _Dice) -> list[int]:
    budget, holes = 64, 5
    half = []
    for _ in range(32):
        roll = dice.below(budget)
        fish = 0 if roll < holes else (roll - holes) // 20 + 1
        holes -= fish == 0
        budget -= fish
        half.append(fish)
    return half + half[::-1]
