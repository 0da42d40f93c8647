"""Tunes the ordering networks' outputs on the time of whole probes, by an evolution strategy.

Labels from single slides leave out what a choice does to the rest of a proof, such as its transpositions and the sums
that it makes the search try. Here pairs of opposite random changes are timed, and the weights follow the quicker one.
"""

from concurrent.futures import Executor
from itertools import product

import numpy as np
import torch
from torch import nn

from training.bundles import Arrays, packed
from training.layers import ACTIVATION_BITS, WEIGHT_BITS
from training.probe_fitting import Orderings
from training.programs import output_of

# For the rank, the cut_logit and the cost: how many directions are tried, and how far each moves that output.
# Larger changes would favour weights that only withstand them.
CHANGES = {"small": [(44, 0.055), (20, 0.1), (10, 0.1)], "large": [(24, 0.13), (8, 0.18), (4, 0.25)]}
ROLES = "attacker", "defender"
PAIRS, PROBES, NODES = 8, 20, 30_000  # in a step; for each change; predicted for the largest probe
RATE, OUTLIER = 0.01, 0.7

Directions = dict[str, np.ndarray]  # by layer: for each direction, output and activation, with the bias last


@torch.no_grad()
def directions_of(model: Orderings, rows: list[np.ndarray], random: np.random.Generator) -> Directions:
    """The principal components of the hidden layers, so that the directions' effects are alike and independent."""
    seen: dict[nn.Module, np.ndarray] = {}
    for name in CHANGES:
        getattr(model, name).hidden.register_forward_hook(lambda layer, _, out: seen.update({layer: out.cpu().numpy()}))
    model.losses_on(*rows)(random, 8)
    directions = {}
    for name, changes in CHANGES.items():
        hidden, found = seen[getattr(model, name).hidden], []
        for output, (number, size) in enumerate(changes):
            # Only the differences between a probe's slides, which follow each other, matter to a rank.
            variances, axes = np.linalg.eigh(np.cov(hidden.T) if output else np.cov(np.diff(hidden.T)) / 2)
            weights = (axes[:, -number:] / np.sqrt(variances[-number:] + 1e-3)).T
            steps = np.column_stack([weights, -weights @ hidden.mean(0)])
            steps = np.vstack([steps, np.eye(steps.shape[1])[-1]]) if output else steps
            found.append(size * steps[:, None] * np.eye(4)[output, :, None])
        directions[name] = np.concatenate(found)
    return {f"{name}.{role}": directions[name] for name, role in product(CHANGES, ROLES)}


def moved(arrays: Arrays, directions: Directions, distances: np.ndarray) -> Arrays:
    """The output layers alone."""
    layers = {}
    for name, steps in directions.items():
        own, distances = np.split(distances, [len(steps)])
        change = np.tensordot(own, steps, 1) * 2**WEIGHT_BITS
        weights, biases = arrays[f"{name}.weights"], arrays[f"{name}.biases"]
        layers[f"{name}.weights"] = np.rint(weights + change[:, :-1]).clip(-32767, 32767).astype(weights.dtype)
        layers[f"{name}.biases"] = np.rint(biases + change[:, -1] * 2**ACTIVATION_BITS).astype(biases.dtype)
    return layers


def timed(bundles: list[bytes], seed: int, probes: int) -> np.ndarray:
    """A row of log times for each bundle: on the same probes, and on one machine so that they compare."""
    command = ["trainer", "probe_times", "two", NODES, seed, probes]
    return np.stack([np.frombuffer(output_of(command, {"proof": bundle})) for bundle in bundles])


def evolve(
    arrays: Arrays, rows: list[np.ndarray], executor: Executor, steps: int, seed: int
) -> tuple[Arrays, dict[str, tuple[float, float]]]:
    """The tuned layers, and the mean logarithm of the time for new probes before and after."""
    random = np.random.default_rng(seed)
    directions = directions_of(Orderings(arrays, *rows[:2]), rows, random)

    def log_times(pairs: list[tuple[np.ndarray, np.ndarray]], probes: int) -> list[np.ndarray]:
        bundles = [[packed(arrays | moved(arrays, directions, each)) for each in pair] for pair in pairs]
        return list(executor.map(timed, bundles, random.integers(2**62, size=len(pairs)), [probes] * len(pairs)))

    path = [np.zeros(sum(map(len, directions.values())))]
    for _ in range(steps):
        changes = random.choice([-1, 1], (PAIRS, len(path[0])))
        times = log_times([(path[-1] + change, path[-1] - change) for change in changes], PROBES)
        slopes = [(ahead - behind).clip(-OUTLIER, OUTLIER).sum() / 2 for ahead, behind in times]
        path.append(path[-1] - RATE * (slopes @ changes))
    end = np.mean(path[-len(path) // 2 :], 0)  # the last steps are mostly noise
    before, after = np.hstack(log_times([(path[0], end)] * PAIRS, steps + PROBES)).mean(1).round(4).tolist()
    return moved(arrays, directions, end), {"log time": (before, after)}
