"""Fits the short formulas that go with the networks: chances, errors and the predicted size of a proof.

Each function is given the present arrays and some rows. It gives a loss for each array that the rows bear on, as a
function of that array's numbers.
"""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

from training.bundles import Arrays

Objectives = dict[str, Callable[[np.ndarray], float]]

PLAYERS = {2: "two", 3: "three", 4: "four"}
SURE = 0.9  # the share of true margins that lie within the error


def spread_of(rows: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """As `Spread::of` in play/chance.h."""
    floes, depth = rows["floes"].astype(float), rows["depth"].astype(float)
    above = np.stack([floes**0, rows["doubt"], floes, floes**2, rows["placements"]], 1)
    below = np.stack([depth, depth**2], 1)
    return lambda numbers: above @ numbers[:5] / (1 + below @ numbers[5:])


def surprise(weights: np.ndarray, won: np.ndarray) -> float:
    return float(-(won * np.log(weights / weights.sum(1, keepdims=True))).sum(1).mean())


def chance_loss(rows: np.ndarray, players: int) -> Callable[[np.ndarray], float]:
    rows = rows[rows["shares"].any(1)]
    rows["doubt"] = 0  # the engine gives it to errors alone
    margins = rows["margins"][:, :1] * [1, -1] if players == 2 else rows["margins"][:, :players]
    spread, lags = spread_of(rows), (-margins).clip(min=0)

    def loss(numbers: np.ndarray) -> float:
        x = lags / spread(numbers)[:, None]
        return surprise(1 / (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x / 24)))), rows["shares"][:, :players])  # `fading`

    return loss


def tree_chance_loss(rows: np.ndarray, players: int, present: np.ndarray) -> Callable[[np.ndarray], float]:
    """A tree's chances are means over its leaves, so only their sharpness is fitted, by the first number."""
    rows = rows[rows["shares"].any(1)]
    chances, won = rows["chances"][:, :players] + 1e-3, rows["shares"][:, :players]
    return lambda numbers: surprise(chances ** (present[0] / numbers[0]), won)


def error_loss(rows: np.ndarray) -> Callable[[np.ndarray], float]:
    """It is least where the error is the right quantile. Logarithms give small errors as much weight as large ones."""
    rows = rows[rows["miss"] >= 0]
    spread, misses = spread_of(rows), np.log(rows["miss"] + 32)

    def loss(numbers: np.ndarray) -> float:
        excess = misses - np.log(spread(numbers) + 32)
        return float((excess * (SURE - (excess < 0))).mean())

    return loss


def confidence(arrays: Arrays, two: np.ndarray, coalition: np.ndarray, more: np.ndarray) -> Objectives:
    objectives = {"chance.two": chance_loss(two, 2), "error.two": error_loss(two)}
    for players in 3, 4:
        name, own = PLAYERS[players], more[more["players"] == players]
        searched = own[own["depth"] > 0]
        objectives[f"chance.{name}"] = chance_loss(own[own["depth"] == 0], players)
        objectives[f"error.{name}"] = error_loss(coalition[coalition["players"] == players])
        objectives[f"chance.tree_{name}"] = tree_chance_loss(searched, players, arrays[f"chance.tree_{name}"])
        objectives[f"error.tree_{name}"] = error_loss(searched)
    return objectives


def proof_sizes(_arrays: Arrays, two: np.ndarray, more: np.ndarray) -> Objectives:
    def loss_on(rows: np.ndarray) -> Callable[[np.ndarray], float]:
        return lambda numbers: float(np.square(rows["terms"] @ numbers / 100 - np.log2(rows["nodes"] + 20)).mean())

    return {"cost.two": loss_on(two), "cost.more": loss_on(more)}


def minimised(name: str, loss: Callable[[np.ndarray], float], present: np.ndarray) -> np.ndarray:
    if name.startswith("cost"):
        return minimize(loss, present, method="BFGS").x.round().astype(present.dtype)
    if name.startswith("chance.tree"):
        return (present * minimize(lambda factor: loss(factor * present), 1, bounds=[(0.5, 2)]).x).astype(present.dtype)
    typical = np.array([50, 0.5, 10, 0.2, 20, 0.05, 0.005])  # none may be negative, or a spread could be
    bounds = [(0.01, 100)] + [(0, 100)] * 6
    found = minimize(lambda units: loss(units * typical), present / typical, bounds=bounds, method="SLSQP", tol=1e-9)
    return (found.x * typical).astype(present.dtype)
