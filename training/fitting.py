"""Gradient descent on the rows that the training programs write."""

import math
from collections.abc import Callable

import numpy as np
import torch
from networks import SIGNAL_BITS, Evaluation, Promise
from torch import Tensor, nn

BATCH = 512
HELD_OUT = 0.03

# `Row` in self_play.cpp.
GAME_ROW = np.dtype([("each", "u1", (4, 4, 28)), ("overall", "u1", (4, 24)), ("fish", "f4", 4)])
# `Row` in proof_costs.cpp.
COST_ROW = np.dtype([("signals", "i2", 188), ("first", "i2"), ("answer", "i2"), ("nodes", "f4")])
QUICK_SIGNALS = slice(144, 184)  # those that the quick network sees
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


def fit_promise(rows: np.ndarray, kind: str, steps: int) -> tuple[Promise, float]:
    """The loss is mostly the logarithm of the cost of the chosen slide over that of the cheapest."""
    quick = kind == "quick"
    signals = torch.from_numpy(np.ascontiguousarray(rows["signals"][:, QUICK_SIGNALS if quick else slice(None)]))
    all_answers, all_nodes = (torch.from_numpy(rows[name].astype("f4")) for name in ("answer", "nodes"))
    starts = torch.from_numpy(np.flatnonzero(rows["first"]))
    sizes = starts.diff(append=torch.tensor([len(rows)]))
    model = Promise(signals[:200_000] / 2**SIGNAL_BITS, *((48, 0) if quick else (64, SIGNAL_BITS)))

    def loss_of(starts: Tensor, sizes: Tensor) -> Tensor:
        slides = torch.arange(sizes.max())
        present = slides < sizes[:, None]
        places = (starts[:, None] + slides)[present]

        def by_position(values: Tensor, padding: float) -> Tensor:
            return torch.full(present.shape, padding).masked_scatter(present, values)

        rank, hope, cost = model(signals.index_select(0, places) / 2**SIGNAL_BITS).unbind(1)
        answers, nodes = all_answers[places], all_nodes[places]
        answered = answers >= 0
        doubt = nn.functional.binary_cross_entropy_with_logits(hope[answered], answers[answered])
        excess = cost - nodes.log1p()
        surprise = excess.where(answered, excess.clamp(max=0)).square().mean()

        succeeds, nodes = by_position(answers, 0.0) == 1, by_position(nodes, 0.0)
        least = nodes.where(succeeds, 1e9).amin(1, keepdim=True)
        # After a failure the proof still has to be found, and seldom by the cheapest slide.
        waste = ((nodes.where(succeeds, 2 * least + nodes) + 2) / (least + 2)).log()
        choice = by_position(rank, -1e4).log_softmax(1)
        ideal = (-5 * waste).where(present, -1e4).softmax(1)
        regret = (choice.exp() * waste - 0.1 * ideal * choice).sum(1)[succeeds.any(1)].mean()
        return regret + 0.2 * doubt + 0.03 * surprise

    return model, fit(model, [starts, sizes], loss_of, steps, 6e-3)
