"""Gradient descent on the rows that the training programs write."""

import math
from collections.abc import Callable

import numpy as np
import torch
from networks import ACTIVATION_BITS, Evaluation, Ordering
from torch import Tensor, nn

BATCH = 512
HELD_OUT = 0.03

# `Row` in self_play.cpp.
GAME_ROW = np.dtype([("each", "u1", (4, 4, 28)), ("overall", "u1", (4, 24)), ("fish", "f4", 4)])
# `Row` in proof_costs.cpp.
COST_ROW = np.dtype([("inputs", "i2", 188), ("first", "i2"), ("answer", "i2"), ("nodes", "f4")])
SMALL_INPUTS = slice(144, 184)  # those that the small network sees
HAND = 3  # the place of the penguins in hand among a player's features


def fit(network: nn.Module, columns: list[Tensor], loss_of: Callable[..., Tensor], steps: int, rate: float) -> float:
    """Returns the loss on the last rows, which are held out."""
    learnt = int(len(columns[0]) * (1 - HELD_OUT))
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.02, fused=True)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min(step / 50, (1 + math.cos(math.pi * step / steps)) / 2)
        rows = torch.randint(learnt, (BATCH,))
        optimiser.zero_grad()
        loss_of(*(column[rows] for column in columns)).backward()
        optimiser.step()
        for layer in network.children():
            layer.keep_exportable()
    with torch.no_grad():
        return loss_of(*(column[learnt:] for column in columns)).item()


def fit_evaluation(network: Evaluation | None, rows: np.ndarray, seats: int, steps: int) -> tuple[Evaluation, float]:
    each, overall, fish = (torch.from_numpy(np.ascontiguousarray(rows[name][:, :seats])) for name in GAME_ROW.names)
    model = network or Evaluation(each[:50_000].float(), overall[:50_000].float())

    def loss_of(each: Tensor, overall: Tensor, fish: Tensor) -> Tensor:
        overall = overall.float()
        guess = model(each.float(), overall)
        if seats == 2:
            return nn.functional.smooth_l1_loss(guess[:, 0], fish[:, 0] - fish[:, 1], beta=2.0)
        playing = overall[..., Evaluation.PENGUINS] + overall[..., HAND] > 0
        return (nn.functional.smooth_l1_loss(guess, fish, beta=2.0, reduction="none") * playing).sum() / playing.sum()

    return model, fit(model, [each, overall, fish], loss_of, steps, 4e-3)


def waste_of(rows: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each slide, the logarithm of its cost over that of the cheapest, and how often it deserves to be chosen.

    Both are zero in a position where no slide succeeds.
    """
    succeeds, nodes = rows["answer"] == 1, rows["nodes"]
    matters = np.logical_or.reduceat(succeeds, starts).repeat(sizes)
    least = np.minimum.reduceat(np.where(succeeds, nodes, 1e9), starts).repeat(sizes)
    # After a failure the proof still has to be found, and seldom by the cheapest slide.
    waste = np.log((np.where(succeeds, nodes, 2 * least + nodes) + 2) / (least + 2))
    merit = np.exp(-5 * waste)
    return waste * matters, merit / np.add.reduceat(merit, starts).repeat(sizes) * matters


def fit_ordering(rows: np.ndarray, kind: str, steps: int) -> tuple[Ordering, float]:
    """The loss is mostly the waste of the chosen slide."""
    small = kind == "small"
    inputs = torch.from_numpy(np.ascontiguousarray(rows["inputs"][:, SMALL_INPUTS if small else slice(None)]))
    all_starts = np.flatnonzero(rows["first"])
    all_sizes = np.diff(all_starts, append=len(rows))
    labels = np.stack([rows["answer"], np.log1p(rows["nodes"]), *waste_of(rows, all_starts, all_sizes)], 1, dtype="f4")
    model = Ordering(inputs[:200_000] / 2**ACTIVATION_BITS, *((48, 0) if small else (64, ACTIVATION_BITS)))

    def loss_of(starts: Tensor, sizes: Tensor) -> Tensor:
        position = torch.repeat_interleave(sizes)
        places = (starts + sizes - sizes.cumsum(0))[position] + torch.arange(len(position))
        rank, cut_logit, cost = model(inputs.index_select(0, places) / 2**ACTIVATION_BITS).unbind(1)
        answers, true_cost, waste, deserved = torch.from_numpy(labels).index_select(0, places).unbind(1)
        answered = (answers >= 0).float()
        answer_loss = (
            nn.functional.binary_cross_entropy_with_logits(cut_logit, answers * answered, answered) / answered.mean()
        )
        excess = cost - true_cost
        surprise = excess.where(answers >= 0, excess.clamp(max=0)).square().mean()
        rank = rank.clamp(-40, 40)
        choice = rank - torch.zeros(len(sizes)).index_add(0, position, rank.exp()).log()[position]
        regret = (choice.exp() * waste - 0.1 * deserved * choice).sum() / deserved.sum()
        return regret + 0.2 * answer_loss + 0.03 * surprise

    return model, fit(model, [torch.from_numpy(all_starts), torch.from_numpy(all_sizes)], loss_of, steps, 8e-3)
