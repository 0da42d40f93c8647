"""What networks learn from probes: their answers, their costs, and which slide to try first."""

import numpy as np
import torch
from torch import Tensor, nn

from training.bundles import Arrays
from training.descent import Losses
from training.game_fitting import SAMPLES, column, drawn, game_losses, samples_of, value_loss
from training.graph_network import HIDDEN, GraphNetwork, layers_in
from training.graphs import Graphs
from training.layers import ACTIVATION_BITS, ACTIVATION_CAP, activations, joined, loaded, standard
from training.quick_networks import Ordering, QuickEvaluation

MOST_WASTE = 3  # as in trials.h
GAMES, LARGE_GROUPS, SMALL_GROUPS = 128, 14, 256  # in a batch
PROBE = torch.zeros(8), torch.tensor([4.0, 4, 1, 2, 0.5, 1, 1, 1]) / 3  # the mean and spread of `probe_inputs`
LAGS = torch.tensor([0.5, 1, 2, 3]), torch.tensor([0.5, 1, 2, 3])  # and of the lags
MOST_LAGS = (1, 2, 4, 16)  # as in solve/networks.h


class Slides:
    """An index of SlideRows, in groups: the slides of one probe."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows, self.starts = rows, np.flatnonzero(rows["place"] == 0)
        self.sizes = np.diff(self.starts, append=len(rows))
        succeeds, nodes = rows["succeeds"] == 1, np.array(rows["nodes"])
        cheapest = np.minimum.reduceat(np.where(succeeds, nodes, np.inf), self.starts)
        matters = np.isfinite(cheapest)
        least = np.where(matters, cheapest, 0).repeat(self.sizes)
        # The logarithm of what trying a slide first costs over the least. After a failure the proof still has to be
        # found, and seldom by the cheapest slide. Early slides had more nodes to show their cost, which must not count.
        dear = (nodes >= MOST_WASTE * (least + 3)) | (rows["succeeds"] < 0)
        spent = np.where(dear, 4 * MOST_WASTE * (least + 3), np.where(succeeds, nodes, 2 * least + nodes))
        self.waste, self.matters = np.log((spent + 2) / (least + 2)).astype("f4"), matters.repeat(self.sizes)
        self.weights = np.cumsum(np.minimum(cheapest, np.maximum.reduceat(nodes, self.starts)) ** 0.45, dtype="f8")

    def draw(self, random: np.random.Generator, size: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows of some groups, their waste and whether that matters. Dear groups are drawn more often."""
        groups = np.searchsorted(self.weights, random.random(round(size)) * self.weights[-1])
        sizes = self.sizes[groups]
        places = (self.starts[groups] + sizes - sizes.cumsum()).repeat(sizes) + np.arange(sizes.sum())
        return np.asarray(self.rows).take(places), self.waste[places], self.matters[places]


def labelled(*draws: tuple[np.ndarray, ...]) -> tuple[np.ndarray, list[Tensor]]:
    """The rows, and the labels for `regret_of`."""
    rows, waste, matters = map(np.concatenate, zip(*draws, strict=True))
    return rows, [torch.as_tensor(label) for label in (waste, np.cumsum(rows["place"] == 0) - 1, matters)]


def probe_inputs(probes: np.ndarray, to_come: Tensor) -> Tensor:
    """As `write_probe_inputs`."""
    lead, game = (to_come - column(probes, "beta")).clamp(-ACTIVATION_CAP, ACTIVATION_CAP), column(probes, "game")
    clamped = [lead.clamp(-limit, limit) for limit in (1, 4)]
    return torch.stack([lead, lead.abs(), *clamped, clamped[0].abs(), clamped[1].abs(), game == 2, game == -2], 1)


def regret_of(ranks: Tensor, waste: Tensor, group: Tensor, matters: Tensor) -> Tensor:
    """The waste of the chosen slides, with a pull towards the cheap ones that does not fade when they look hopeless."""

    def totals(values: Tensor) -> Tensor:
        return torch.zeros_like(values).index_add(0, group, values)[group]

    ranks = ranks - torch.full_like(ranks, -torch.inf).scatter_reduce(0, group, ranks.detach(), "amax")[group]
    choice = ranks - totals(ranks.exp()).log()
    merit = (-5 * waste).exp()
    deserved = merit / totals(merit) * matters
    return (choice.exp() * waste * matters - 0.1 * deserved * choice).sum() / deserved.sum().clamp(min=1)


def slide_loss(slides: np.ndarray, outputs: Tensor, labels: list[Tensor]) -> Tensor:
    """Mostly the waste of the chosen slide."""
    rank, cut_logit, cost, _ = outputs.unbind(1)
    succeeds = column(slides, "succeeds")
    answered = succeeds >= 0
    # A slide that was given up counts as a failure, as it does for the attacker.
    answer_loss = nn.functional.binary_cross_entropy_with_logits(cut_logit, (succeeds == 1).float())
    excess = cost - column(slides, "nodes").log1p()
    surprise = excess.where(answered, excess.clamp(max=0)).square().mean()
    return regret_of(rank, *labels) + 0.4 * answer_loss + 0.04 * surprise


class Orderings(nn.Module):
    """Both ordering networks, the graph network that the large one builds on, and the quick evaluation."""

    def __init__(self, arrays: Arrays, games: np.ndarray, slides: np.ndarray) -> None:
        super().__init__()
        positions = samples_of(games, 2)
        features = standard(column(drawn(slides, np.random.default_rng(0), SAMPLES), "features").float())
        self.two_sliding = QuickEvaluation(positions)
        self.policy = GraphNetwork(positions, layers_in(arrays, "policy"))
        self.small = Ordering(features, 48, 0)
        self.large = Ordering(joined([features, activations(HIDDEN), PROBE, LAGS]), 64, ACTIVATION_BITS)
        loaded(self, arrays)

    def losses_on(self, games: np.ndarray, small_probes: np.ndarray, large_probes: np.ndarray) -> Losses:
        small_index, large_index = Slides(small_probes), Slides(large_probes)
        sliding = np.flatnonzero(~games["position"]["hand"].any(axis=1))

        def losses(random: np.random.Generator, share: float) -> dict[str, Tensor]:
            batch = games[drawn(sliding, random, share * GAMES)]
            slides, labels = labelled(
                small_index.draw(random, share * SMALL_GROUPS), large_index.draw(random, share * LARGE_GROUPS)
            )
            probes, played, group = slides["probe"][slides["place"] == 0], len(batch), labels[1]
            positions = np.concatenate([batch["position"], probes["position"]])
            graphs = Graphs(positions, 2, len(positions), len(self.policy.convolutions))
            summary, logits = self.policy(graphs)
            fish = self.policy.catches(summary)
            seen = torch.cat([summary[played:, -HIDDEN:], probe_inputs(probes, fish[played:, 0].detach())], 1)
            lags = logits[played:].amax(1)[group] - logits[played + group, column(slides, "move").long()]
            features, attacks = column(slides, "features").float(), column(slides["probe"], "game") < 0
            small = self.small(features, attacks)
            large = small.detach() + self.large(
                torch.cat([features, seen[group], lags[:, None].minimum(torch.tensor(MOST_LAGS))], 1), attacks
            )
            anchors = game_losses(batch, graphs, fish[:played], logits[:played])
            return {name: 0.2 * loss for name, loss in anchors.items()} | {
                "value of the quick evaluation": 0.1 * value_loss(batch, graphs, self.two_sliding(graphs)[:played]),
                "regret of small": slide_loss(slides, small, labels),
                "regret of large": slide_loss(slides, large - lags[:, None] * torch.eye(4)[0], labels),
            }

        return losses
