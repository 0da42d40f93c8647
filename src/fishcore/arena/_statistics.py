"""Means with 95% confidence intervals, and Elo.

Games on one deal are not independent, so every function takes the values grouped by deal.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fishcore._util.intervals import Z, wilson

Groups = Sequence[Sequence[float]]

# A few equal deals do not show that there is no spread, so this many with the greatest possible spread are added.
_CAUTIOUS_DEALS = 2


class Estimate(NamedTuple):
    """A measured value and its 95% confidence interval."""

    value: float
    low: float
    high: float


def mean(groups: Groups) -> Estimate:
    """Student's interval. It is NaN with no values, and unbounded with one deal."""
    deals, value, squares = _moments(groups)
    if deals < 2:
        return Estimate(value, -math.inf, math.inf)
    error = _student(deals - 1) * math.sqrt(squares / (deals - 1) / deals)
    return Estimate(value, value - error, value + error)


def share(groups: Groups) -> Estimate:
    """Wilson's interval for values from 0 to 1, at the number of coin tosses that would be as precise as the deals."""
    deals, value, squares = _moments(groups)
    if not deals:
        return Estimate(value, 0.0, 1.0)
    greatest = value * (1 - value)
    tosses = deals * greatest / cautious_variance(deals, squares, greatest) if greatest > 0 else deals
    return Estimate(*wilson(value, tosses))


def cautious_variance(deals: int, squares: float, greatest: float) -> float:
    """The variance of a deal's score, from the sum of squared deviations."""
    return (squares + _CAUTIOUS_DEALS * greatest) / (deals - 1 + _CAUTIOUS_DEALS)


def elo(points: float, seats: int) -> float:
    """The lead over equal rivals that earns this share, if each wins in proportion to 10 ** (Elo / 400)."""
    if points in (0, 1):
        return math.inf if points else -math.inf
    return 400 * math.log10((seats - 1) * points / (1 - points))


def expected_points(lead: float, seats: int) -> float:
    """The inverse of `elo`."""
    return 1 / (1 + (seats - 1) * math.pow(10, -lead / 400))


def _moments(groups: Groups) -> tuple[int, float, float]:
    """The number of deals, the mean, and the deals' squared deviations from it, each weighted by its size."""
    groups = [group for group in groups if group]
    if not groups:
        return 0, math.nan, 0.0
    count = sum(map(len, groups))
    value = math.fsum(map(math.fsum, groups)) / count
    squares = math.fsum((math.fsum(group) - value * len(group)) ** 2 for group in groups)
    return len(groups), value, squares / (count / len(groups)) ** 2


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. From five degrees of freedom, Fisher's series is within 0.1%."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    terms = (Z, 2.3723, 2.8225, 2.5558, 1.5895)
    return sum(term / freedom**power for power, term in enumerate(terms))
