"""Scores and margins. Both compare as the classic rules do: fish first, then floes."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple, NoReturn, TypeVar

_Same = TypeVar("_Same", bound="_Counts")


class _Counts(NamedTuple):
    # Its truth stays a tuple's: json and other libraries take a false sequence for an empty one.
    fish: int
    floes: int

    def __neg__(self) -> Margin:
        return Margin(-self.fish, -self.floes)

    def __add__(self: _Same, other: object) -> _Same:
        if not isinstance(other, tuple) or len(other) != 2:
            raise TypeError(f"a {type(self).__name__} adds to another pair of fish and floes")
        return type(self)(self.fish + other[0], self.floes + other[1])

    def __radd__(self: _Same, other: object) -> _Same:
        return self if other == 0 else self + other  # sum() starts from 0

    def __sub__(self, other: object) -> Margin:
        return -(-self + other)

    def __rsub__(self, other: object) -> Margin:
        return -self + other

    def __mul__(self, other: object) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be multiplied; use its fish or floes")

    def __rmul__(self, other: object) -> NoReturn:
        self.__mul__(other)


class Score(_Counts):
    """The fish and floes that a player has taken. Scores add up, and the difference of two is a Margin."""

    __slots__ = ()


class Margin(_Counts):
    """A player's result less the best rival's. Unlike a plain tuple's, its `+` and `-` are arithmetic."""

    __slots__ = ()


LEVEL = Margin(0, 0)


@lru_cache(maxsize=4096)
def margin_of(value: int) -> Margin:
    """Unpacks the core's 256 * fish + floes."""
    fish = (value + 128) >> 8
    return Margin(fish, value - 256 * fish)
