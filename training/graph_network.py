"""`GraphNetwork` of src/cpp/nn/graph_network.h in floating point, and `ProofHead` of nn/proof_head.cpp."""

import torch
from graphs import CHANNELS, Convolutions, Graphs, Policy, byte_inputs
from networks import ACTIVATION_BITS, ACTIVATION_CAP, GAIN, Dense, activations, joined, numbers, standard
from torch import Tensor, nn

HIDDEN = 64
FLOES_PER_POOL = 16  # the sum over the floes is divided by this, to fit 16 bits
FISH = 4.0  # the size of a typical catch
QUERY_ZERO = 32.0  # added to the queries, so that a layer that cuts off at 0 can make them
QUERY_UNIT = 32.0  # the product with the cells that adds 1 to a move's logit


class Convolution(Dense):
    """It learns the change to each vertex."""

    def __init__(self) -> None:
        heard = torch.tensor([3.0, 5.0]).repeat_interleave(CHANNELS // 2) * GAIN
        super().__init__(*joined([activations(CHANNELS), (heard / 3, heard)]), CHANNELS)
        self.unchanged = nn.Buffer(torch.eye(CHANNELS, 2 * CHANNELS) / GAIN)

    def folded(self) -> tuple[Tensor, Tensor]:
        weights, biases = super().folded()
        return weights + self.unchanged, biases


class GraphNetwork(nn.Module):
    def __init__(self, samples: Graphs, layers: int) -> None:
        super().__init__()
        seats = samples.seats
        overall = standard(samples.overall.flatten(1))
        pooled = [activations(CHANNELS, 3)] * seats + [activations(CHANNELS, 2)]
        self.bytes = nn.Buffer(byte_inputs(seats))
        self.scales = nn.Buffer(torch.tensor([1] * seats + [1 / FLOES_PER_POOL])[:, None])
        self.cell = nn.Linear(self.bytes.shape[1], CHANNELS, bias=False)
        self.players = Dense(overall[0], 3 * overall[1], CHANNELS)
        self.penguin = Dense(*standard(samples.each[:, :2, :2].flatten(0, 2)), CHANNELS)
        self.convolutions = nn.ModuleList(Convolution() for _ in range(layers))
        self.hidden = Dense(*joined([*pooled, overall]), HIDDEN)
        self.summary = joined([*pooled, overall, activations(HIDDEN)])
        self.catches = Dense(*self.summary, 4)
        self.query = Dense(*joined([activations(HIDDEN), activations(CHANNELS)]), 2 * CHANNELS)
        self.query.linear.bias.data += QUERY_ZERO / GAIN

    def tables(self) -> Tensor:
        return self.cell(self.bytes) * (2 * GAIN)

    def forward(self, graphs: Graphs) -> tuple[Tensor, Tensor]:
        """The activations of the penguins that may slide, and a summary of each position."""
        overall = graphs.overall.flatten(1)
        folded = (convolution.folded() for convolution in self.convolutions)
        weights = GAIN * torch.stack([torch.cat([weights.T, biases[None]]) for weights, biases in folded])
        starts = self.tables(), self.players.hidden(overall), self.penguin.hidden(graphs.each)
        pools, movers = Convolutions.apply(graphs, *starts, weights)
        seen = torch.cat([(pools * self.scales).flatten(1), overall], 1)
        return movers, torch.cat([seen, self.hidden.hidden(seen)], 1)

    def fish(self, summary: Tensor) -> Tensor:
        """With two seats the first is the mover's margin to come, and with four each is a player's catch to come."""
        return FISH * self.catches(summary)

    def policy(self, graphs: Graphs, movers: Tensor, summary: Tensor) -> Tensor:
        hidden = summary[: graphs.playing, None, -HIDDEN:].expand(-1, movers.shape[1], -1)
        return Policy.apply(graphs, (self.query.hidden(torch.cat([hidden, movers], 2)) - QUERY_ZERO) / QUERY_UNIT)

    def export(self) -> str:
        convolutions = ",\n".join(convolution.as_layer(ACTIVATION_BITS) for convolution in self.convolutions)
        parts = [
            numbers(2 * GAIN * self.cell.weight.T, ACTIVATION_BITS, 11),
            self.players.as_layer(ACTIVATION_BITS),
            self.penguin.as_layer(0),
            "{{" + convolutions + "}}",
            self.hidden.as_layer(ACTIVATION_BITS),
            "{{{" + self.catches.as_outputs(FISH) + "}}}",
            self.query.as_layer(ACTIVATION_BITS),
        ]
        return ",\n".join(parts)


class ProofHead(nn.Module):
    """From a summary and a probe: the logit of yes, the logarithms of the nodes for yes and for no, and a correction.

    Probes from within a search profit from its table and are sampled by their cost, so they get outputs of their own.
    """

    def __init__(self, network: GraphNetwork) -> None:
        super().__init__()
        spreads = torch.tensor([4.0, 4, 1, 2, 0.5, 1, 1, 1])
        self.first = Dense(*joined([network.summary, (torch.zeros(8), spreads / 3)]), HIDDEN)
        self.second = Dense(*activations(HIDDEN), CHANNELS)
        self.outputs = Dense(*joined([activations(HIDDEN), activations(CHANNELS)]), 4)
        self.within = Dense(*joined([activations(HIDDEN), activations(CHANNELS)]), 4)
        self.outputs.linear.bias.data[1:3] += 2.5
        self.within.linear.weight.data.zero_()

    def forward(self, summary: Tensor, lead: Tensor, game: Tensor, within: Tensor) -> Tensor:
        lead = lead.clamp(-ACTIVATION_CAP, ACTIVATION_CAP)
        clamped = [lead.clamp(-limit, limit) for limit in (1, 4)]
        probe = [lead, lead.abs(), *clamped, clamped[0].abs(), clamped[1].abs(), game == 2, game == -2]
        first = self.first.hidden(torch.cat([summary, torch.stack(probe, 1)], 1))
        both = torch.cat([first, self.second.hidden(first)], 1)
        return 2 * self.outputs(both) + self.within(both) * within[:, None]

    def export(self) -> str:
        layers = [layer.as_layer(ACTIVATION_BITS) for layer in (self.first, self.second)]
        return ",\n".join([*layers, "{{{" + self.outputs.as_outputs(2) + "}}}"])
