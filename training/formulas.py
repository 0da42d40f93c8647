"""Fits the short formulas that go with the networks: chances, errors and the predicted size of a proof."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from training.bundles import Arrays


class Objective(NamedTuple):
    """Both are functions of an array's numbers."""

    loss: Callable[[np.ndarray], float]
    report: Callable[[np.ndarray], str]


Objectives = dict[str, Objective]  # by the array's name

PLAYERS = {2: "two", 3: "three", 4: "four"}
SURE = 0.9  # the share of true margins that lie within the error
SLIGHT = 96  # a Value: misses that are much smaller than this are all alike


def plies_of(rows: np.ndarray) -> np.ndarray:
    """The depth, for a position of the usual size."""
    return rows["depth"] / (rows["proof_doublings"].clip(min=8) / 14) ** 2


def spread_of(rows: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """As `Spread::of` in play/chance.h."""
    floes, depth = rows["floes"].astype(float), plies_of(rows)
    above = np.stack([floes**0, rows["doubt"], floes, floes**2, rows["placements"]], 1)
    below = np.stack([depth, depth**2], 1)
    return lambda numbers: above @ numbers[:5] / (1 + below @ numbers[5:])


def chances_of(rows: np.ndarray, players: int) -> Callable[[np.ndarray], np.ndarray]:
    """As `shares_of`, before they are divided by their sum."""
    rows = rows.copy()
    rows["doubt"] = 0  # the engine gives it to errors alone
    margins = rows["margins"][:, :1] * [1, -1] if players == 2 else rows["margins"][:, :players]
    spread, lags = spread_of(rows), (-margins).clip(min=0)

    def chances(numbers: np.ndarray) -> np.ndarray:
        x = lags / spread(numbers)[:, None]
        return 1 / (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x / 24))))  # `fading`

    return chances


def tree_chances_of(rows: np.ndarray, players: int, present: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """A tree's chances are means over its leaves, so only their sharpness is fitted, by the first number."""
    chances = rows["chances"][:, :players] + 1e-3
    return lambda numbers: chances ** (present[0] / numbers[0])


def chance_objective(rows: np.ndarray, chances_with: Callable[..., Callable], players: int, *more: object) -> Objective:
    rows = rows[rows["shares"].any(1)]
    weights_of, won = chances_with(rows, players, *more), rows["shares"][:, :players]

    def chances(numbers: np.ndarray) -> np.ndarray:
        weights = weights_of(numbers)
        return weights / weights.sum(1, keepdims=True)

    def worst_fifth(numbers: np.ndarray) -> str:
        said = chances(numbers)
        fifths = (said * 5).astype(int).clip(max=4)
        gaps = [abs((won - said)[fifths == fifth].mean()) for fifth in np.unique(fifths)]
        return f"the worst fifth of {said.size} chances is {100 * max(gaps):.1f} points off"

    return Objective(lambda numbers: float(-(won * np.log(chances(numbers))).sum(1).mean()), worst_fifth)


def error_objective(rows: np.ndarray) -> Objective:
    """The loss is least at the right quantile. Logarithms give small errors as much weight as large ones."""
    # Tiny positions and very deep searches are many and nearly exact, but there a user would have the proof.
    rows = rows[(rows["miss"] >= 0) & (plies_of(rows) <= 8) & (rows["proof_doublings"] >= 8)]
    spread, misses = spread_of(rows), np.log(rows["miss"] + SLIGHT)

    def loss(numbers: np.ndarray) -> float:
        excess = misses - np.log(spread(numbers) + SLIGHT)
        return float((excess * (SURE - (excess < 0))).mean())

    return Objective(loss, lambda numbers: f"{(rows['miss'] <= spread(numbers)).mean():.0%} of {len(rows)} errors hold")


def confidence(arrays: Arrays, two: np.ndarray, coalition: np.ndarray, more: np.ndarray) -> Objectives:
    objectives = {"chance.two": chance_objective(two, chances_of, 2), "error.two": error_objective(two)}
    for players in 3, 4:
        name, own = PLAYERS[players], more[more["players"] == players]
        searched, tree = own[own["depth"] > 0], f"chance.tree_{name}"
        objectives[f"chance.{name}"] = chance_objective(own[own["depth"] == 0], chances_of, players)
        objectives[f"error.{name}"] = error_objective(coalition[coalition["players"] == players])
        objectives[tree] = chance_objective(searched, tree_chances_of, players, arrays[tree])
        objectives[f"error.tree_{name}"] = error_objective(searched)
    return objectives


def size_objective(rows: np.ndarray) -> Objective:
    def loss(numbers: np.ndarray) -> float:
        return float(np.square(rows["terms"] @ numbers / 100 - np.log2(rows["nodes"] + 20)).mean())

    return Objective(loss, lambda numbers: f"it is typically off by a factor of {2 ** loss(numbers) ** 0.5:.1f}")


def proof_sizes(_arrays: Arrays, two: np.ndarray, more: np.ndarray) -> Objectives:
    return {"cost.two": size_objective(two), "cost.more": size_objective(more)}


def minimised(name: str, loss: Callable[[np.ndarray], float], present: np.ndarray) -> np.ndarray:
    if name.startswith("cost"):
        return minimize(loss, present, method="BFGS").x.round().astype(present.dtype)
    if name.startswith("chance.tree"):
        return (present * minimize(lambda factor: loss(factor * present), 1, bounds=[(0.5, 2)]).x).astype(present.dtype)
    typical = np.array([50, 0.5, 10, 0.2, 20, 0.05, 0.005])  # none may be negative, or a spread could be
    bounds = [(0.01, 100)] + [(0, 100)] * 6
    found = minimize(lambda units: loss(units * typical), present / typical, bounds=bounds, method="SLSQP", tol=1e-9)
    return (found.x * typical).astype(present.dtype)
