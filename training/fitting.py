"""Gradient descent on the rows that the training programs write."""

import math
from collections.abc import Callable

import numpy as np
import torch
from networks import Evaluation, Promise
from torch import Tensor, nn

BATCH = 512
HELD_OUT = 0.03

# `Row` in self_play.cpp.
GAME_ROW = np.dtype([("each", "u1", (4, 4, 28)), ("overall", "u1", (4, 24)), ("fish", "f4", 4)])
# `Row` in proof_costs.cpp.
COST_ROW = np.dtype([("features", "i1", (24, 32)), ("nodes", "f4", 24)])
HAND = 3  # the place of the penguins in hand among a player's features


def fit(network: nn.Module, columns: list[Tensor], loss_of: Callable[..., Tensor], steps: int, rate: float) -> float:
    """Returns the loss on the last rows, which are held out."""
    learnt = int(len(columns[0]) * (1 - HELD_OUT))
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.02, fused=True)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min(step / 50, (1 + math.cos(math.pi * step / steps)) / 2)
        rows = torch.randint(learnt, (BATCH,))
        optimiser.zero_grad()
        loss_of(*(column[rows].float() for column in columns)).backward()
        optimiser.step()
        for layer in network.children():
            layer.keep_exportable()
    with torch.no_grad():
        return loss_of(*(column[learnt:].float() for column in columns)).item()


def fit_evaluation(network: Evaluation | None, rows: np.ndarray, seats: int, steps: int) -> tuple[Evaluation, float]:
    each, overall, fish = (torch.from_numpy(np.ascontiguousarray(rows[name][:, :seats])) for name in GAME_ROW.names)
    model = network or Evaluation(each[:50_000].float(), overall[:50_000].float())

    def loss_of(each: Tensor, overall: Tensor, fish: Tensor) -> Tensor:
        guess = model(each, overall)
        if seats == 2:
            return nn.functional.smooth_l1_loss(guess[:, 0], fish[:, 0] - fish[:, 1], beta=2.0)
        playing = overall[..., Evaluation.PENGUINS] + overall[..., HAND] > 0
        return (nn.functional.smooth_l1_loss(guess, fish, beta=2.0, reduction="none") * playing).sum() / playing.sum()

    return model, fit(model, [each, overall, fish], loss_of, steps, 4e-3)


def fit_promise(rows: np.ndarray, steps: int) -> tuple[Promise, float]:
    """The loss is about the logarithm of the cost of the chosen slide over that of the cheapest."""
    features, nodes = (torch.from_numpy(np.ascontiguousarray(rows[name])) for name in COST_ROW.names)
    model = Promise(features[:50_000][nodes[:50_000] != 0].float())

    def loss_of(features: Tensor, nodes: Tensor) -> Tensor:
        present = nodes != 0
        least = nodes.where(nodes > 0, math.inf).amin(1, keepdim=True)
        # After a failure the proof still has to be found, and seldom by the cheapest slide.
        waste = ((nodes.where(nodes > 0, 2 * least - nodes) + 2) / (least + 2)).log()
        choice = torch.full_like(nodes, -1e4).masked_scatter(present, model(features[present])).log_softmax(1)
        ideal = (-5 * waste).where(present, -1e4).softmax(1)
        return (choice.exp() * waste - 0.1 * ideal * choice).sum(1).mean()

    return model, fit(model, [features, nodes], loss_of, steps, 6e-3)
