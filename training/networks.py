"""The networks of src/cpp/nn in floating point, and their export as the integers that the engine reads."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

# As in nn/layer.h.
WEIGHT_BITS = 12
ACTIVATION_BITS = 5
ACTIVATION_CAP = 2700 / 2**ACTIVATION_BITS
# Activations are stored this much larger than they are learnt, to use more of their 16 bits.
GAIN = 4.0


class Dense(nn.Module):
    """A linear layer that standardises its inputs while learning, and folds that into its weights on export."""

    def __init__(self, mean: Tensor, spread: Tensor, outputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(len(mean), outputs)
        self.mean, self.spread = nn.Buffer(mean), nn.Buffer(spread)

    def folded(self) -> tuple[Tensor, Tensor]:
        weights = self.linear.weight / self.spread
        return weights, self.linear.bias - weights @ self.mean

    def keep_exportable(self) -> None:
        limit = 0.99 * (2 ** (15 - WEIGHT_BITS) - 1) / GAIN * self.spread  # a convolution adds 1 to some
        self.linear.weight.data.clamp_(-limit, limit)

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.linear(inputs, *self.folded())

    def scaled(self, inputs: Tensor) -> Tensor:
        weights, biases = self.folded()
        return nn.functional.linear(inputs, GAIN * weights, GAIN * biases)

    def hidden(self, inputs: Tensor) -> Tensor:
        return nn.functional.hardtanh(self.scaled(inputs), 0, ACTIVATION_CAP)

    def as_layer(self, input_bits: int) -> str:
        weights, biases = (GAIN * part for part in self.folded())
        biases = biases + 0.5 / 2**ACTIVATION_BITS  # the engine rounds down
        pairs = weights.T.reshape(-1, 2, len(biases)).transpose(1, 2)
        return f"{{{numbers(biases, WEIGHT_BITS + input_bits, 31)},\n{numbers(pairs, WEIGHT_BITS, 15)}}}"

    def as_outputs(self, scale: float) -> str:
        return ",\n".join(
            f"{{{round(bias.item() * 2 ** (WEIGHT_BITS + ACTIVATION_BITS))},\n{numbers(weights, WEIGHT_BITS, 15)}}}"
            for weights, bias in zip(*(scale * part for part in self.folded()), strict=True)
        )


def numbers(values: Tensor, places: int, bits: int) -> str:
    whole = (values.detach().flatten() * 2**places).round().long()
    if whole.abs().max() >= 2**bits:
        raise OverflowError("a weight does not fit its integer")
    words = [str(number) for number in whole.tolist()]
    return "{" + ",\n".join(",".join(words[at : at + 24]) for at in range(0, len(words), 24)) + "}"


def standard(samples: Tensor) -> tuple[Tensor, Tensor]:
    return samples.mean(0), samples.std(0).clamp(min=1)


def activations(width: int, summed: float = 1) -> tuple[Tensor, Tensor]:
    return torch.full((width,), GAIN * (summed - 1) / 2), torch.full((width,), GAIN * summed)


def joined(parts: Iterable[tuple[Tensor, Tensor]]) -> tuple[Tensor, Tensor]:
    means, spreads = zip(*parts, strict=True)
    return torch.cat(means), torch.cat(spreads)


class Evaluation(nn.Module):
    """`Network` in nn/value.cpp."""

    PENGUIN_WIDTH = 32
    HIDDEN_WIDTH = 32
    FISH = 4.0  # the size of a typical output
    PENGUINS = 2  # the place of their number among a player's features

    def __init__(self, each: Tensor, overall: Tensor) -> None:
        super().__init__()
        penguin_mean, penguin_spread = activations(self.PENGUIN_WIDTH)
        summary = joined([(penguin_mean + GAIN, 2 * penguin_spread), standard(overall[:, :2].flatten(0, 1))])
        self.penguin = Dense(*standard(each[self._present(overall)]), self.PENGUIN_WIDTH)
        self.hidden = Dense(*joined([summary, summary]), self.HIDDEN_WIDTH)
        self.output = Dense(*joined([summary, summary, activations(self.HIDDEN_WIDTH)]), 1)

    def _present(self, overall: Tensor) -> Tensor:
        return torch.arange(4) < overall[..., self.PENGUINS, None]

    def forward(self, each: Tensor, overall: Tensor) -> Tensor:
        """For two players, the mover's margin to come; for more, everyone's catch to come."""
        penguins = (self.penguin.hidden(each) * self._present(overall)[..., None]).sum(2)
        summaries = torch.cat([penguins, overall], 2)
        if summaries.shape[1] == 2:
            inputs = summaries.flatten(1)[:, None]
        else:
            inputs = torch.cat([summaries, summaries.sum(1, keepdim=True) - summaries], 2)
        return self.FISH * self.output(torch.cat([inputs, self.hidden.hidden(inputs)], 2))[..., 0]

    def export(self) -> str:
        return ",\n".join(
            [self.penguin.as_layer(0), self.hidden.as_layer(ACTIVATION_BITS), self.output.as_outputs(self.FISH)]
        )


class Ordering(nn.Module):
    """Either network of nn/ordering.cpp. Its outputs are those of `Prediction` in nn/ordering.h."""

    def __init__(self, samples: Tensor, width: int, input_bits: int) -> None:
        super().__init__()
        self.input_bits = input_bits
        self.hidden = Dense(*standard(samples), width)
        self.output = Dense(*activations(width), 3)

    def forward(self, features: Tensor) -> Tensor:
        return self.output(self.hidden.hidden(features))

    def export(self) -> str:
        return self.hidden.as_layer(self.input_bits) + ",\n{{{" + self.output.as_outputs(1.0) + "}}}"
