"""`GraphNetwork` of src/cpp/nn/graph_network.h in floating point."""

import torch
from torch import Tensor, nn

from training import dense_graphs
from training.bundles import Arrays
from training.graphs import CHANNELS, Convolutions, Graphs, Policy, byte_inputs
from training.layers import ACTIVATION_BITS, GAIN, Dense, Layer, activations, joined, standard, whole

HIDDEN = 64
FLOES_PER_POOL = 16  # the sum over the floes is divided by this, to fit 16 bits
FISH = 4.0  # the size of a typical catch
QUERY_ZERO = 32.0  # added to the queries, so that a layer that cuts off at 0 can make them
QUERY_UNIT = 32.0  # the product with the cells that adds 1 to a move's logit


class Cell(nn.Module):
    """What each value of each of a cell's bytes adds to its vertex."""

    UNIT = 2 * GAIN * 2**ACTIVATION_BITS

    def __init__(self, seats: int) -> None:
        super().__init__()
        self.bytes = nn.Buffer(byte_inputs(seats))
        self.weight = nn.Parameter(torch.zeros(self.bytes.shape[1], CHANNELS))

    def forward(self) -> Tensor:
        return self.bytes @ self.weight * (2 * GAIN)

    def export(self, name: str) -> Arrays:
        return {name: whole(self.weight * self.UNIT, torch.int16)}

    def load(self, name: str, arrays: Arrays) -> None:
        self.weight.data.copy_(torch.as_tensor(arrays[name]) / self.UNIT)


class Convolution(Layer):
    """It learns the change to each vertex."""

    def __init__(self) -> None:
        heard = torch.tensor([3.0, 5.0]).repeat_interleave(CHANNELS // 2) * GAIN
        super().__init__(joined([activations(CHANNELS), (heard / 3, heard)]), CHANNELS)
        self.unchanged = nn.Buffer(torch.eye(CHANNELS, 2 * CHANNELS))

    def folded(self) -> tuple[Tensor, Tensor]:
        weights, biases = super().folded()
        return weights + self.unchanged, biases


def layers_in(arrays: Arrays, name: str) -> int:
    return sum(key.startswith(f"{name}.convolutions.") for key in arrays) // 2


class GraphNetwork(nn.Module):
    def __init__(self, samples: Graphs, layers: int) -> None:
        super().__init__()
        self.seats = seats = samples.seats
        overall = standard(samples.overall.flatten(1))
        pooled = [activations(CHANNELS, 3)] * seats + [activations(CHANNELS, 2)]
        self.scales = nn.Buffer(torch.tensor([1] * seats + [1 / FLOES_PER_POOL])[:, None])
        self.cell = Cell(seats)
        self.players = Layer((overall[0], 3 * overall[1]), CHANNELS)
        self.penguin = Layer(standard(samples.each[:, :2, :2].flatten(0, 2)), CHANNELS, 0)
        self.convolutions = nn.ModuleList(Convolution() for _ in range(layers))
        self.hidden = Layer(joined([*pooled, overall]), HIDDEN)
        self.catches = Dense(joined([*pooled, overall, activations(HIDDEN)]), 4, FISH)
        self.query = Layer(joined([activations(HIDDEN), activations(CHANNELS)]), 2 * CHANNELS)

    def forward(self, graphs: Graphs, dense: bool = False) -> tuple[Tensor, Tensor]:
        """A summary of each position, and the logits of the moves. An accelerator works with dense matrices."""
        overall = graphs.overall.flatten(1)
        folded = (convolution.folded() for convolution in self.convolutions)
        weights = torch.stack([torch.cat([weights.T, biases[None]]) for weights, biases in folded])
        starts = self.cell(), self.players(overall), self.penguin(graphs.each)
        if dense or not overall.is_cpu:
            pools, movers, policy = dense_graphs.convolve(graphs, *starts, weights)
        else:
            pools, movers = Convolutions.apply(graphs, *starts, weights)
            policy = Policy.apply
        seen = torch.cat([(pools * self.scales).flatten(1), overall], 1)
        hidden = self.hidden(seen)
        asking = torch.cat([hidden[: graphs.playing, None].expand(-1, movers.shape[1], -1), movers], 2)
        return torch.cat([seen, hidden], 1), policy(graphs, (self.query(asking) - QUERY_ZERO) / QUERY_UNIT)
