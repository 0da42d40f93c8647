"""What a graph network learns: the results and best moves of games, and the answers and costs of probes."""

import numpy as np
import torch
from descent import descend
from graph_network import GraphNetwork, ProofHead
from graphs import CELLS, Graphs
from networks import Evaluation
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

ALONE = -1  # ProofRow::kAlone
COST_SCALE = 0.45  # of the logistic distribution of a logarithm of nodes
SHARPNESS = 3.0  # of the choice between slides
GAMES, GROUPS, LONE_PROBES = 128, 56, 128  # in a batch
WEIGHTS = {"value": 1, "policy": 0.4, "answer": 1.5, "cost": 0.5, "regret": 1}
HAND = 3  # the place of the penguins in hand among a player's features


def column(rows: np.ndarray, name: str) -> Tensor:
    return torch.from_numpy(rows[name].copy())


def value_loss(games: np.ndarray, graphs: Graphs, guess: Tensor) -> Tensor:
    """Of the mover's margin for two players, and for more of the catch of each who still plays."""
    fish = column(games, "fish")
    if graphs.seats == 2:
        return nn.functional.smooth_l1_loss(guess[:, 0], fish[:, 0] - fish[:, 1], beta=2.0)
    playing = graphs.overall[..., Evaluation.PENGUINS] + graphs.overall[..., HAND] > 0
    return nn.functional.smooth_l1_loss(guess[playing], fish[playing], beta=2.0)


class Probes:
    """Rows of proof_costs.cpp: the children of one position as a group, and the others alone."""

    def __init__(self, rows: np.ndarray) -> None:
        self.alone, self.grouped = rows[rows["place"] == ALONE], rows[rows["place"] != ALONE]
        self.starts = np.flatnonzero(self.grouped["place"] == 0)
        self.sizes = np.diff(self.starts, append=len(self.grouped))
        succeeds, nodes = self.grouped["answer"] == 0, self.grouped["nodes"]
        self.cheapest = np.minimum.reduceat(np.where(succeeds, nodes, np.inf), self.starts)
        matters = np.isfinite(self.cheapest)
        least = np.where(matters, self.cheapest, 0).repeat(self.sizes)
        # The logarithm of what trying a slide first costs over the least. After a failure the proof still has to be
        # found, and seldom by the cheapest slide.
        self.waste = np.log((np.where(succeeds, nodes, 1.5 * least + nodes) + 2) / (least + 2)).astype("f4")
        self.matters = matters.repeat(self.sizes)
        self.weights = np.cumsum(np.minimum(self.cheapest, np.maximum.reduceat(nodes, self.starts)) ** 0.45)

    def draw(self, random: np.random.Generator, groups: int) -> np.ndarray:
        """Dear groups are rare, and are drawn more often."""
        return np.searchsorted(self.weights, random.random(groups) * self.weights[-1])


def places_in(starts: np.ndarray, sizes: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of these groups' rows, and for each row which of them it is in."""
    group = np.arange(len(groups)).repeat(sizes := sizes[groups])
    return (starts[groups] + sizes - sizes.cumsum())[group] + np.arange(len(group)), group


def effort_of(outputs: Tensor) -> Tensor:
    """As in nn/proof_head.cpp: the logarithm of the nodes that a slide is expected to take for each success."""
    logit, cost_yes, cost_no, correction = outputs.unbind(1)
    excess = logit + cost_yes - cost_no
    return cost_no + excess.relu() + 0.7 * (1 - excess.abs() / 3).relu().square() + correction / 4


def regret_of(ranks: Tensor, waste: Tensor, group: Tensor, matters: Tensor) -> Tensor:
    """The waste of the chosen slides, with a pull towards the cheap ones that does not fade when they look hopeless."""

    def totals(values: Tensor) -> Tensor:
        return torch.zeros(int(group[-1]) + 1).index_add(0, group, values)[group]

    ranks = ranks - torch.full_like(ranks, -torch.inf).scatter_reduce(0, group, ranks.detach(), "amax")[group]
    choice = ranks - totals(ranks.exp()).log()
    merit = (-5 * waste).exp()
    deserved = merit / totals(merit) * matters
    return (choice.exp() * waste * matters - 0.1 * deserved * choice).sum() / deserved.sum().clamp(min=1)


class Learner(nn.Module):
    def __init__(self, games: np.ndarray, seats: int, layers: int) -> None:
        super().__init__()
        self.seats = seats
        self.network = GraphNetwork(Graphs(games["position"][:20_000], seats), layers)
        self.head = ProofHead(self.network) if seats == 2 else None

    def run(self, games: np.ndarray, probes: np.ndarray | None = None) -> tuple[dict[str, Tensor], Tensor]:
        """The losses on the games, and the head's outputs for the probes."""
        positions = games["position"] if probes is None else np.concatenate([games["position"], probes["position"]])
        graphs = Graphs(positions, self.seats, len(games), len(self.network.convolutions))
        movers, summary = self.network(graphs)
        fish = self.network.fish(summary)
        losses = self.game_losses(games, graphs, fish[: len(games)], self.network.policy(graphs, movers, summary))
        if probes is None:
            return losses, fish
        lead = fish[len(games) :, 0].detach() - column(probes, "beta")
        return losses, self.head(summary[len(games) :], lead, column(probes, "game"), column(probes, "place") == ALONE)

    def game_losses(self, games: np.ndarray, graphs: Graphs, fish: Tensor, logits: Tensor) -> dict[str, Tensor]:
        sources, targets = games["moves"].astype("u8").transpose(2, 0, 1)
        before = games["position"]["penguins"][:, :1] & ((1 << sources % CELLS) - 1)
        moves = torch.from_numpy((np.bitwise_count(before).astype("u8") * CELLS + targets).astype("i8"))
        weights = column(games, "weights").float()
        return {
            "value": value_loss(games, graphs, fish),
            "policy": -(logits.log_softmax(1).gather(1, moves) * weights / weights.sum(1, keepdim=True)).sum(1).mean(),
        }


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


def fit_graph(learner: Learner, games: np.ndarray, probes: Probes | None, steps: int, rate: float) -> None:
    random = np.random.default_rng(len(games))

    def next_loss() -> Tensor:
        if probes is None:
            losses, _ = learner.run(games[random.integers(len(games), size=3 * GAMES)])
        else:
            places, group = places_in(probes.starts, probes.sizes, probes.draw(random, GROUPS))
            rows = np.concatenate(
                [probes.grouped[places], probes.alone[random.integers(len(probes.alone), size=LONE_PROBES)]]
            )
            losses, outputs = learner.run(games[random.integers(len(games), size=GAMES)], rows)
            labels = map(torch.from_numpy, (probes.waste[places], group, probes.matters[places]))
            losses |= probe_losses(rows, outputs)
            losses["regret"] = regret_of(-SHARPNESS * effort_of(outputs[: len(places)]), *labels)
        return sum(WEIGHTS[name] * loss for name, loss in losses.items())

    descend(learner, next_loss, steps, rate)
