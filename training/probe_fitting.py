"""What networks learn from probes: their answers, their costs, and which slide to try first."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from training.bundles import Arrays
from training.descent import Losses
from training.game_fitting import column, drawn, game_losses, samples_of, value_loss
from training.graph_network import GraphNetwork, ProofHead, layers_in
from training.graphs import Graphs
from training.layers import ACTIVATION_BITS, loaded
from training.quick_networks import Ordering, QuickEvaluation, large_inputs

ALONE = -1  # ProofRow::kAlone
COST_SCALE = 0.45  # of the logistic distribution of a logarithm of nodes
SHARPNESS = 3.0  # of the choice between slides
GAMES, GROUPS, LONE_PROBES, SLIDE_GROUPS = 128, 56, 128, 256  # in a batch


class Probes:
    """An index of ProofRows: the children of one position as a group, and the others alone."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = rows
        self.alone, self.grouped = np.flatnonzero(rows["place"] == ALONE), np.flatnonzero(rows["place"] != ALONE)
        self.starts = np.flatnonzero(rows["place"][self.grouped] == 0)
        self.sizes = np.diff(self.starts, append=len(self.grouped))
        succeeds, nodes = rows["answer"][self.grouped] == 0, rows["nodes"][self.grouped]
        cheapest = np.minimum.reduceat(np.where(succeeds, nodes, np.inf), self.starts)
        matters = np.isfinite(cheapest)
        least = np.where(matters, cheapest, 0).repeat(self.sizes)
        # The logarithm of what trying a slide first costs over the least. After a failure the proof still has to be
        # found, and seldom by the cheapest slide.
        self.waste = np.log((np.where(succeeds, nodes, 1.5 * least + nodes) + 2) / (least + 2)).astype("f4")
        self.matters = matters.repeat(self.sizes)
        self.weights = np.cumsum(np.minimum(cheapest, np.maximum.reduceat(nodes, self.starts)) ** 0.45, dtype="f8")

    def draw(self, random: np.random.Generator, size: float) -> tuple[np.ndarray, list[Tensor]]:
        """The rows of some groups, and the labels for `regret_of`. Dear groups are rare, and are drawn more often."""
        groups = np.searchsorted(self.weights, random.random(round(size)) * self.weights[-1])
        group = np.arange(len(groups)).repeat(sizes := self.sizes[groups])
        places = (self.starts[groups] + sizes - sizes.cumsum())[group] + np.arange(len(group))
        labels = [torch.as_tensor(label) for label in (self.waste[places], group, self.matters[places])]
        return np.asarray(self.rows).take(self.grouped[places]), labels


def effort_of(outputs: Tensor) -> Tensor:
    """As in solve/proof_head.cpp: the logarithm of the nodes that a slide is expected to take for each success."""
    logit, cost_yes, cost_no, correction = outputs.unbind(1)
    excess = logit + cost_yes - cost_no
    return cost_no + excess.relu() + 0.7 * (1 - excess.abs() / 3).relu().square() + correction / 4


def regret_of(ranks: Tensor, waste: Tensor, group: Tensor, matters: Tensor) -> Tensor:
    """The waste of the chosen slides, with a pull towards the cheap ones that does not fade when they look hopeless."""

    def totals(values: Tensor) -> Tensor:
        return torch.zeros_like(values).index_add(0, group, values)[group]

    ranks = ranks - torch.full_like(ranks, -torch.inf).scatter_reduce(0, group, ranks.detach(), "amax")[group]
    choice = ranks - totals(ranks.exp()).log()
    merit = (-5 * waste).exp()
    deserved = merit / totals(merit) * matters
    return (choice.exp() * waste * matters - 0.1 * deserved * choice).sum() / deserved.sum().clamp(min=1)


def probe_losses(probes: np.ndarray, outputs: Tensor) -> dict[str, Tensor]:
    """The likelihood of what was seen. A probe that was given up would have cost more, whatever its answer."""
    answers = column(probes, "answer")
    odds = logsigmoid(torch.stack([outputs[:, 0], -outputs[:, 0]], 1))
    excess = (column(probes, "nodes").log1p()[:, None] - outputs[:, 1:3]) / COST_SCALE
    dearer = logsigmoid(-excess)
    seen = torch.stack([answers == 1, answers == 0], 1)
    given_up = (odds + dearer).logsumexp(1) * (answers < 0)
    return {
        "answer": -((odds * seen).sum(1) + given_up).mean(),
        "cost": -((2 * dearer + excess) * seen).sum(1).mean(),
    }


def slide_loss(slides: np.ndarray, outputs: Tensor, labels: list[Tensor]) -> Tensor:
    """Mostly the waste of the chosen slide."""
    rank, cut_logit, cost, _ = outputs.unbind(1)
    answers = column(slides, "answer")
    answered = answers >= 0
    answer_loss = nn.functional.binary_cross_entropy_with_logits(cut_logit[answered], 1.0 - answers[answered])
    excess = cost - column(slides, "nodes").log1p()
    surprise = excess.where(answered, excess.clamp(max=0)).square().mean()
    return regret_of(rank, *labels) + 0.2 * answer_loss + 0.03 * surprise


class Forecaster(nn.Module):
    """The proofs' graph network. Its value and policy go on learning from games, since the head builds on them."""

    def __init__(self, arrays: Arrays, games: np.ndarray, _probes: np.ndarray, *, layers: int) -> None:
        super().__init__()
        self.trunk = GraphNetwork(samples_of(games, 2), max(layers, layers_in(arrays, "trunk")))
        self.head = ProofHead(self.trunk)
        loaded(self, arrays)

    def losses_on(self, games: np.ndarray, rows: np.ndarray) -> Losses:
        index = Probes(rows)

        def losses(random: np.random.Generator, share: float) -> dict[str, Tensor]:
            batch = drawn(games, random, share * GAMES)
            grouped, labels = index.draw(random, share * GROUPS)
            probes = np.concatenate([grouped, rows[drawn(index.alone, random, share * LONE_PROBES)]])
            positions, played = np.concatenate([batch["position"], probes["position"]]), len(batch)
            graphs = Graphs(positions, 2, played, len(self.trunk.convolutions))
            summary, logits = self.trunk(graphs)
            fish = self.trunk.catches(summary)
            lead = fish[played:, 0].detach() - column(probes, "beta")
            outputs = self.head(summary[played:], lead, column(probes, "game"), column(probes, "place") == ALONE)
            regret = regret_of(-SHARPNESS * effort_of(outputs[: len(grouped)]), *labels)
            return (
                game_losses(batch, graphs, fish[:played], logits) | probe_losses(probes, outputs) | {"regret": regret}
            )

        return losses


class Orderings(nn.Module):
    """Both ordering networks, and the quick evaluation that the large one builds on."""

    def __init__(self, arrays: Arrays, games: np.ndarray, slides: np.ndarray) -> None:
        super().__init__()
        self.two_sliding = QuickEvaluation(samples_of(games, 2))
        loaded(self, arrays)
        samples = drawn(slides, np.random.default_rng(0), 20_000)
        self.small = Ordering(column(samples, "features").float(), 48, 0)
        self.large = Ordering(self.inputs_of(samples), 64, ACTIVATION_BITS)
        loaded(self, arrays)

    def inputs_of(self, slides: np.ndarray) -> Tensor:
        features = column(slides, "features").float()
        return large_inputs(self.two_sliding, Graphs(slides["position"], 2), features, column(slides, "beta"))

    def losses_on(self, games: np.ndarray, rows: np.ndarray) -> Losses:
        index, sliding = Probes(rows), np.flatnonzero(~games["position"]["hand"].any(axis=1))

        def losses(random: np.random.Generator, share: float) -> dict[str, Tensor]:
            batch = games[drawn(sliding, random, share * 2 * GAMES)]
            graphs = Graphs(batch["position"], 2)
            slides, labels = index.draw(random, share * SLIDE_GROUPS)
            return {
                "value": 0.1 * value_loss(batch, graphs, self.two_sliding(graphs)[0]),
                "regret of small": slide_loss(slides, self.small(column(slides, "features").float()), labels),
                "regret of large": slide_loss(slides, self.large(self.inputs_of(slides)), labels),
            }

        return losses
