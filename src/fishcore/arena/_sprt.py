"""Stopping a match as soon as it has answered its question: Wald's sequential probability ratio test."""

import math
from collections.abc import Hashable
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import NamedTuple

from fishcore._util.errors import ArgumentError
from fishcore.arena._statistics import cautious_variance, expected_points

_LARGEST_ELO = 2000


@dataclass(frozen=True)
class SequentialTest:
    """Is the first player ahead by `elo1` or more, or by no more than `elo0`?

    `alpha` is the chance of passing a player that is ahead by `elo0`; `beta`, of failing one that is ahead by `elo1`.
    """

    elo0: float
    elo1: float
    _: KW_ONLY
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not all(isinstance(value, Real) for value in (self.elo0, self.elo1, self.alpha, self.beta)):
            raise ArgumentError(f"a sequential test takes numbers, not {self!r}")
        if not -_LARGEST_ELO <= self.elo0 < self.elo1 <= _LARGEST_ELO:
            raise ArgumentError(
                f"a sequential test needs elo0 below elo1 and both within ±{_LARGEST_ELO},"
                f" not {self.elo0} and {self.elo1}"
            )
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ArgumentError(f"alpha and beta must lie between 0 and 0.5, not {self.alpha} and {self.beta}")


class Verdict(NamedTuple):
    """Where a test stands after `games` games. `passed` is None while `llr` is between `lower` and `upper`."""

    passed: bool | None
    llr: float
    lower: float
    upper: float
    games: int


class Judge:
    """Runs a test on whole deals in the order dealt, so that the verdict does not depend on which game ends first."""

    def __init__(self, test: SequentialTest, seats: int, games_per_deal: int) -> None:
        self._null, self._alternative = expected_points(test.elo0, seats), expected_points(test.elo1, seats)
        self._games_per_deal = games_per_deal
        self._waiting: dict[int, tuple[float, Hashable]] = {}
        self._distinct: set[int] = set()
        self._deals, self._total, self._squares = 0, 0.0, 0.0
        lower, upper = math.log(test.beta / (1 - test.alpha)), math.log((1 - test.beta) / test.alpha)
        self.verdict = Verdict(None, 0.0, lower, upper, 0)

    def add(self, number: int, points: float, course: Hashable) -> None:
        """Count the first player's points in the game of that number. A repeated game has the same `course`."""
        self._waiting[number] = points, course
        while self.verdict.passed is None:
            deal = range(self.verdict.games + 1, self.verdict.games + 1 + self._games_per_deal)
            if not all(game in self._waiting for game in deal):
                return
            scores, courses = zip(*map(self._waiting.pop, deal), strict=True)
            self._distinct.add(hash(courses))
            self._add_deal(sum(scores) / len(deal))

    def _add_deal(self, score: float) -> None:
        self._deals += 1
        self._total += score
        self._squares += score**2
        # The normal approximation to the log-likelihood ratio, with the variance that the deals have shown. All deals
        # count towards the mean, but together they weigh only as much as the distinct ones.
        middle, weight = (self._null + self._alternative) / 2, len(self._distinct) / self._deals
        deviations = weight * (self._squares - self._total**2 / self._deals)
        variance = cautious_variance(len(self._distinct), deviations, middle * (1 - middle))
        llr = weight * (self._alternative - self._null) * (self._total - self._deals * middle) / variance
        passed = True if llr >= self.verdict.upper else False if llr <= self.verdict.lower else None
        self.verdict = self.verdict._replace(passed=passed, llr=llr, games=self._deals * self._games_per_deal)
