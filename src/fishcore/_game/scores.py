"""Scores and margins. Both compare as the classic rules do: fish first, then floes."""

from __future__ import annotations

from typing import NamedTuple, NoReturn


class Score(NamedTuple):
    """The fish and floes that a player has taken."""

    fish: int
    floes: int


class Margin(NamedTuple):
    """A player's result less the best rival's. Unlike a plain tuple's, its `+`, `-` and truth are arithmetic."""

    fish: int
    floes: int

    def __neg__(self) -> Margin:
        return Margin(-self.fish, -self.floes)

    def __add__(self, other: object) -> Margin:
        if not isinstance(other, tuple) or len(other) != 2:
            raise TypeError("a Margin adds to another pair of fish and floes")
        return Margin(self.fish + other[0], self.floes + other[1])

    def __radd__(self, other: object) -> Margin:
        return self if other == 0 else self + other  # sum() starts from 0

    def __sub__(self, other: object) -> Margin:
        return -(-self + other)

    def __rsub__(self, other: object) -> Margin:
        return -self + other

    def __mul__(self, other: object) -> NoReturn:
        raise TypeError("a Margin cannot be multiplied; use its fish or floes")

    def __rmul__(self, other: object) -> NoReturn:
        self.__mul__(other)

    def __bool__(self) -> bool:
        return self != (0, 0)


def margin_of(value: int) -> Margin:
    """Unpacks the core's 256 * fish + floes."""
    fish = (value + 128) >> 8
    return Margin(fish, value - 256 * fish)
