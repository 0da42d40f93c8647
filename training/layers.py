"""The layers of src/cpp/nn/layer.h in floating point, to and from the integers that the engine reads."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn

from training.bundles import Arrays

# As in nn/layer.h.
WEIGHT_BITS = 12
ACTIVATION_BITS = 5
ACTIVATION_CAP = 2700 / 2**ACTIVATION_BITS
# Activations are stored this much larger than they are learnt, to use more of their 16 bits.
GAIN = 4.0

Statistics = tuple[Tensor, Tensor]  # the mean and the spread of each input


class Dense(nn.Module):
    """A linear layer that standardises its inputs while learning, and folds that into the weights that it exports."""

    ROUNDING = 0.0

    def __init__(self, inputs: Statistics, outputs: int, scale: float, input_bits: int = ACTIVATION_BITS) -> None:
        super().__init__()
        self.linear = nn.Linear(len(inputs[0]), outputs)
        self.mean, self.spread = map(nn.Buffer, inputs)
        self.scale, self.bias_unit = scale, 2 ** (WEIGHT_BITS + input_bits)

    def folded(self) -> tuple[Tensor, Tensor]:
        weights = self.linear.weight * (self.scale / self.spread)
        return weights, self.scale * self.linear.bias - weights @ self.mean

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.linear(inputs, *self.folded())

    def keep_exportable(self) -> None:
        limit = 0.99 * (2 ** (15 - WEIGHT_BITS) - 1) / self.scale * self.spread  # a convolution adds 1 to some
        self.linear.weight.data.clamp_(-limit, limit)

    def export(self, name: str) -> Arrays:
        weights, biases = self.folded()
        return {
            f"{name}.weights": whole(weights * 2**WEIGHT_BITS, torch.int16),
            f"{name}.biases": whole((biases + self.ROUNDING) * self.bias_unit, torch.int32),
        }

    @torch.no_grad()
    def load(self, name: str, arrays: Arrays) -> None:
        self.linear.weight.zero_()
        if f"{name}.weights" not in arrays:  # a new convolution changes nothing at first
            self.linear.bias.zero_()
            return
        weights = torch.as_tensor(arrays[f"{name}.weights"]) / 2**WEIGHT_BITS - self.folded()[0]
        biases = torch.as_tensor(arrays[f"{name}.biases"]) / self.bias_unit - self.ROUNDING
        self.linear.weight.copy_(weights * self.spread / self.scale)
        self.linear.bias.copy_((biases + weights @ self.mean) / self.scale)


class Layer(Dense):
    """A rectified one."""

    ROUNDING = 0.5 / 2**ACTIVATION_BITS  # the engine rounds down

    def __init__(self, inputs: Statistics, outputs: int, input_bits: int = ACTIVATION_BITS) -> None:
        super().__init__(inputs, outputs, GAIN, input_bits)

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.hardtanh(super().forward(inputs), 0, ACTIVATION_CAP)


def stored_parts(model: nn.Module) -> Iterable[tuple[str, nn.Module]]:
    """A part's path in the model is its name in the bundle."""
    return ((name, part) for name, part in model.named_modules() if hasattr(part, "export"))


def exported(model: nn.Module) -> Arrays:
    return {key: array for name, part in stored_parts(model) for key, array in part.export(name).items()}


def loaded(model: nn.Module, arrays: Arrays) -> nn.Module:
    for name, part in stored_parts(model):
        part.load(name, arrays)
    return model


def whole(values: Tensor, kind: torch.dtype) -> np.ndarray:
    if not values.abs().max() < torch.iinfo(kind).max:
        raise OverflowError("a weight does not fit its integer")
    return values.detach().round().to(kind).cpu().contiguous().numpy()


def standard(samples: Tensor) -> Statistics:
    return samples.mean(0), samples.std(0).clamp(min=1)


def activations(width: int, summed: float = 1) -> Statistics:
    return torch.full((width,), GAIN * (summed - 1) / 2), torch.full((width,), GAIN * summed)


def joined(parts: Iterable[Statistics]) -> Statistics:
    means, spreads = zip(*parts, strict=True)
    return torch.cat([torch.as_tensor(each) for each in means]), torch.cat([torch.as_tensor(each) for each in spreads])
