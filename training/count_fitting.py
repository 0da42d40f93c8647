"""What the networks that see only counts learn: the results of games, and the costs of slides."""

import numpy as np
import torch
from descent import descend
from graph_fitting import Probes, places_in, regret_of, value_loss
from graphs import Graphs
from networks import ACTIVATION_BITS, Evaluation, Ordering
from torch import Tensor, nn

BATCH = 512
SMALL_INPUTS = slice(144, 184)  # those that the small network sees


def fit_evaluation(rows: np.ndarray, seats: int, steps: int) -> Evaluation:
    random = np.random.default_rng(0)
    samples = Graphs(rows["position"][:20_000], seats)
    model = Evaluation(samples.each, samples.overall)

    def next_loss() -> Tensor:
        batch = rows[random.integers(len(rows), size=BATCH)]
        graphs = Graphs(batch["position"], seats)
        return value_loss(batch, graphs, model(graphs.each, graphs.overall))

    descend(model, next_loss, steps, 4e-3)
    return model


def fit_ordering(slides: Probes, kind: str, steps: int) -> Ordering:
    """The loss is mostly the waste of the chosen slide."""
    random, rows, small = np.random.default_rng(0), slides.grouped, kind == "small"
    inputs = torch.from_numpy(np.ascontiguousarray(rows["inputs"][:, SMALL_INPUTS if small else slice(None)]))
    columns = [rows["answer"], np.log1p(rows["nodes"]), slides.waste, slides.matters]
    labels = torch.from_numpy(np.stack(columns, 1, dtype="f4"))
    model = Ordering(inputs[:200_000] / 2**ACTIVATION_BITS, *((48, 0) if small else (64, ACTIVATION_BITS)))

    def next_loss() -> Tensor:
        groups = slides.draw(random, BATCH if small else BATCH // 2)
        places, group = map(torch.from_numpy, places_in(slides.starts, slides.sizes, groups))
        rank, cut_logit, cost = model(inputs.index_select(0, places) / 2**ACTIVATION_BITS).unbind(1)
        answers, true_cost, waste, matters = labels.index_select(0, places).unbind(1)
        answered = answers >= 0
        answer_loss = nn.functional.binary_cross_entropy_with_logits(cut_logit[answered], 1 - answers[answered])
        excess = cost - true_cost
        surprise = excess.where(answered, excess.clamp(max=0)).square().mean()
        return regret_of(rank, waste, group, matters) + 0.2 * answer_loss + 0.03 * surprise

    descend(model, next_loss, steps, 8e-3)
    return model
