"""What networks learn from games: their results and their best moves."""

import numpy as np
import torch
from torch import Tensor, nn

from training.bundles import Arrays
from training.descent import Losses
from training.graph_network import GraphNetwork, layers_in
from training.graphs import Graphs
from training.layers import loaded
from training.quick_networks import IN_HAND, PLACED, QuickEvaluation

BATCH = 512
SAMPLES = 10_000  # from which the inputs' means and spreads are taken


def column(rows: np.ndarray, name: str) -> Tensor:
    return torch.as_tensor(rows[name].copy())


def drawn(rows: np.ndarray, random: np.random.Generator, size: float) -> np.ndarray:
    return np.asarray(rows).take(random.integers(len(rows), size=max(round(size), 2)))


def samples_of(rows: np.ndarray, seats: int) -> Graphs:
    return Graphs(drawn(rows, np.random.default_rng(0), SAMPLES)["position"], seats)


def value_loss(games: np.ndarray, graphs: Graphs, guess: Tensor) -> Tensor:
    """Of the margin with two sides, and otherwise of the catch of each who still plays."""
    fish = column(games, "fish")
    if graphs.seats == 2 or games["position"]["coalition"][0]:
        return nn.functional.smooth_l1_loss(guess[:, 0], fish[:, 0], beta=2.0)
    playing = graphs.overall[..., PLACED] + graphs.overall[..., IN_HAND] > 0
    return nn.functional.smooth_l1_loss(guess[playing], fish[playing], beta=2.0)


def game_losses(games: np.ndarray, graphs: Graphs, fish: Tensor, logits: Tensor) -> dict[str, Tensor]:
    weights = column(games, "weights").float()
    chosen = logits.log_softmax(1).gather(1, column(games, "moves").long())
    return {
        "value": value_loss(games, graphs, fish),
        "policy": -(chosen * weights / weights.sum(1, keepdim=True)).sum(1).mean(),
    }


class Player(nn.ModuleDict):
    """A graph network that learns from games. It has at least `layers` convolutions."""

    def __init__(self, arrays: Arrays, games: np.ndarray, *, name: str, layers: int) -> None:
        samples = samples_of(games, 2 if name in ("two", "value") else 4)
        super().__init__({name: GraphNetwork(samples, max(layers, layers_in(arrays, name)))})
        loaded(self, arrays)

    def losses_on(self, games: np.ndarray) -> Losses:
        ((name, network),) = self.items()

        def losses(random: np.random.Generator, share: float) -> dict[str, Tensor]:
            batch = drawn(games, random, share * BATCH)
            graphs = Graphs(batch["position"], network.seats, len(batch), len(network.convolutions))
            summary, logits = network(graphs)
            fish = network.catches(summary)
            found = game_losses(batch, graphs, fish, logits)
            if name != "more":
                found["doubt"] = nn.functional.mse_loss(
                    fish[:, 1], (fish[:, 0].detach() - column(batch, "fish")[:, 0]).abs()
                )
            return found

        return losses


def without_lags(graphs: Graphs, games: np.ndarray) -> Graphs:
    """Takes back `note_lags`, which the quick evaluations go without."""
    graphs.overall[..., 1] = column(games["position"], "players")[:, None]
    return graphs


class ParanoidOrdering(nn.ModuleDict):
    """The quick evaluations by which a proof for three or four players orders its moves."""

    def __init__(self, arrays: Arrays, games: np.ndarray) -> None:
        super().__init__({name: QuickEvaluation(samples_of(games, 4)) for name in ("more_sliding", "more_placing")})
        loaded(self, arrays)

    def losses_on(self, games: np.ndarray) -> Losses:
        placing = games["position"]["hand"].any(axis=1)
        places = {"more_sliding": np.flatnonzero(~placing), "more_placing": np.flatnonzero(placing)}

        def loss(name: str, batch: np.ndarray) -> Tensor:
            graphs = without_lags(Graphs(batch["position"], 4), batch)
            return value_loss(batch, graphs, self[name](graphs))

        return lambda random, share: {
            f"value of {name}": loss(name, games[drawn(places[name], random, share * BATCH)]) for name in places
        }
