"""The networks of src/cpp/solve/networks.h that see only counts, in floating point."""

import torch
from torch import Tensor, nn

from training.graphs import PENGUINS, Graphs
from training.layers import GAIN, Dense, Layer, activations, joined, standard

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

    def forward(self, graphs: Graphs) -> tuple[Tensor, Tensor]:
        """For two players the mover's margin to come, and for more everyone's catch. Then all the activations."""
        summaries = torch.cat([(self.penguin(graphs.each) * present(graphs)[..., None]).sum(2), graphs.overall], 2)
        if graphs.seats == 2:
            inputs = summaries.flatten(1)[:, None]
        else:
            inputs = torch.cat([summaries, summaries.sum(1, keepdim=True) - summaries], 2)
        seen = torch.cat([inputs, self.hidden(inputs)], 2)
        return self.output(seen)[..., 0], seen


def large_inputs(evaluation: QuickEvaluation, replies: Graphs, features: Tensor, beta: Tensor) -> Tensor:
    """As `extract_large_inputs`, from the rival's probe after each slide."""
    to_come, seen = evaluation(replies)
    lead = beta - to_come[:, 0]
    return torch.cat([seen[:, 0], features, torch.stack([beta, lead, lead.clamp(-2, 2), lead.relu()], 1)], 1)


class Ordering(nn.Module):
    """Its first three outputs are those of `Prediction`."""

    def __init__(self, samples: Tensor, width: int, input_bits: int) -> None:
        super().__init__()
        self.hidden = Layer(standard(samples.detach()), width, input_bits)
        self.outputs = Dense(activations(width), 4, 1)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.outputs(self.hidden(inputs))
