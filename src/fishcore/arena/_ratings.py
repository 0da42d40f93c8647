"""Elo ratings for any number of players, from one fit of the Bradley-Terry model to all their two-player games."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fishcore.arena._game import Game
from fishcore.arena._statistics import Estimate

Floats = NDArray[np.float64]

_ELO = 400 / math.log(10)  # the fit is made in log-odds
# A clean sweep is best explained by an infinite lead. So ratings are taken to be spread normally about their mean, with
# a deviation so wide that it hardly moves a gap which the games do measure.
_PRIOR = 1000 / _ELO
_FALL = 1.9207  # of the log-likelihood at the ends of a 95% interval: half of chi-squared's 3.8415
_MOST_STEPS = 200


def fit_ratings(names: Sequence[str], games: Iterable[Game], anchors: Mapping[str, float]) -> dict[str, Estimate]:
    """The players in `anchors` keep the ratings given there. With no anchor, the mean rating is 0."""
    index = {name: number for number, name in enumerate(names)}
    points, distinct = np.zeros((2, len(names), len(names)))
    seen = set()
    for game in games:
        seated = [index[name] for name in game.names]
        points[seated, seated[::-1]] += game.points
        distinct[seated, seated[::-1]] += game._course not in seen
        seen.add(game._course)
    points *= distinct / np.maximum(points + points.T, 1)  # a pair's games weigh only as much as the distinct ones
    return dict(zip(names, fit_points(points, {index[name]: elo for name, elo in anchors.items()}), strict=True))


def fit_points(points: ArrayLike, anchors: Mapping[int, float]) -> list[Estimate]:
    """`points[i, j]` is what player i took from player j. The intervals are those of the profile likelihood."""
    model = _Model(np.asarray(points, float), anchors)
    best = model.maximum()
    estimates = []
    for player, row in enumerate(model.basis):
        if player in anchors:
            estimates.append(Estimate(*[float(anchors[player])] * 3))
        else:
            ends = best, model.furthest(-row, best), model.furthest(row, best)
            estimates.append(Estimate(*(_ELO * float(row @ end) for end in ends)))
    return estimates


class _Model:
    """The ratings are `fixed + basis @ x`, where x has one number for each rating that is free to vary."""

    def __init__(self, points: Floats, anchors: Mapping[int, float]) -> None:
        players = len(points)
        centring = np.eye(players) - 1 / players
        self._points, self._games, self._prior = points, points + points.T, centring / _PRIOR**2
        self._fixed = np.array([anchors.get(player, 0) / _ELO for player in range(players)])
        self.basis: Floats = np.delete(np.eye(players), list(anchors), axis=1) if anchors else centring[:, 1:]

    def maximum(self) -> Floats:
        x: Floats = np.zeros(self.basis.shape[1])
        return self._newton(x, x, math.inf)

    def furthest(self, direction: Floats, maximum: Floats) -> Floats:
        """The end of the confidence region in this direction."""
        return self._newton(maximum, direction, self._derivatives(maximum)[0] - _FALL)

    def _newton(self, x: Floats, direction: Floats, level: float) -> Floats:
        """Each step goes to the top of the local parabola, and from there along `direction` down to `level`."""
        for count in range(_MOST_STEPS):
            value, slope, curvature = self._derivatives(x)
            step, along = np.linalg.solve(curvature, np.stack([slope, direction], axis=1)).T
            if (room := value + slope @ step / 2 - level) > 0:
                step = step + along * math.sqrt(2 * room / (direction @ along))
            length = np.abs(step).max(initial=0)
            if length < 1e-5:
                break
            # Far from here the parabola is no guide. A shrinking limit also ends any swinging to and fro.
            x = x + step * min(1, 20 / (10 + count) / length)
        return x

    def _derivatives(self, x: Floats) -> tuple[float, Floats, Floats]:
        """The log-likelihood with the prior, its gradient, and its negated Hessian."""
        ratings = self._fixed + self.basis @ x
        log_chances = -np.logaddexp(0, ratings[None, :] - ratings[:, None])
        chances, pull = np.exp(log_chances), self._prior @ ratings
        variances = self._games * chances * chances.T
        value = float((self._points * log_chances).sum() - ratings @ pull / 2)
        slope = (self._points - self._games * chances).sum(axis=1) - pull
        curvature = np.diag(variances.sum(axis=1)) - variances + self._prior
        return value, self.basis.T @ slope, self.basis.T @ curvature @ self.basis
