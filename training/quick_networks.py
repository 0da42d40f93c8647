"""The networks of src/cpp/solve/networks.h that see only counts, in floating point."""

import torch
from torch import Tensor, nn

from training.graphs import PENGUINS, Graphs
from training.layers import GAIN, Dense, Layer, Statistics, activations, joined, standard

WIDTH = 32
FISH = 4.0  # the size of a typical output
PLACED, IN_HAND = 2, 3  # the places of these counts of penguins among a player's features


def present(graphs: Graphs) -> Tensor:
    return torch.arange(PENGUINS) < graphs.overall[..., PLACED, None]


class QuickEvaluation(nn.Module):
    def __init__(self, samples: Graphs) -> None:
        super().__init__()
        mean, spread = activations(WIDTH)
        summary = joined([(mean + GAIN, 2 * spread), standard(samples.overall[:, :2].flatten(0, 1))])
        self.penguin = Layer(standard(samples.each[present(samples)]), WIDTH, 0)
        self.hidden = Layer(joined([summary, summary]), WIDTH)
        self.output = Dense(joined([summary, summary, activations(WIDTH)]), 1, FISH)

    def forward(self, graphs: Graphs) -> Tensor:
        """For two players the mover's margin to come, and for more everyone's catch."""
        summaries = torch.cat([(self.penguin(graphs.each) * present(graphs)[..., None]).sum(2), graphs.overall], 2)
        if graphs.seats == 2:
            inputs = summaries.flatten(1)[:, None]
        else:
            inputs = torch.cat([summaries, summaries.sum(1, keepdim=True) - summaries], 2)
        return self.output(torch.cat([inputs, self.hidden(inputs)], 2))[..., 0]


class Ordering(nn.Module):
    """Its first three outputs are those of `Prediction`."""

    def __init__(self, inputs: Statistics, width: int, input_bits: int) -> None:
        super().__init__()
        self.hidden = Layer(inputs, width, input_bits)
        self.attacker = Dense(activations(width), 4, 1)
        self.defender = Dense(activations(width), 4, 1)

    def forward(self, inputs: Tensor, attacks: Tensor) -> Tensor:
        hidden = self.hidden(inputs)
        return torch.where(attacks[:, None], self.attacker(hidden), self.defender(hidden))
