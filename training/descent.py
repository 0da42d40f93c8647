"""Gradient descent."""

import math
from collections import defaultdict
from collections.abc import Callable

import torch
from networks import Dense
from torch import Tensor, nn

MOMENTUM = 0.95
DECAY = 0.02


def orthogonalised(matrices: Tensor) -> Tensor:
    """Brings the singular values near 1, by the Newton-Schulz steps of the Muon optimiser."""
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(4):
        squares = matrices @ matrices.mT
        matrices = torch.baddbmm(
            matrices, torch.baddbmm(squares, squares, squares, beta=-4.775, alpha=2.0315), matrices, beta=3.4445
        )
    return matrices


def descend(model: nn.Module, next_loss: Callable[[], Tensor], steps: int, rate: float) -> None:
    """Muon moves the weights of the hidden layers, and Adam all others."""
    shapes = defaultdict(list)
    others = []
    for parameter in model.parameters():
        (shapes[parameter.shape] if parameter.dim() == 2 and len(parameter) > 4 else others).append(parameter)
    momenta = {shape: torch.zeros(len(group), *shape) for shape, group in shapes.items()}
    adam = torch.optim.Adam(others, fused=True)
    layers = [module for module in model.modules() if isinstance(module, Dense)]
    for step in range(steps):
        now = adam.param_groups[0]["lr"] = rate * min((step + 1) / 50, 1, (1 - step / steps) / 0.7)
        model.zero_grad()
        next_loss().backward()
        adam.step()
        with torch.no_grad():
            for shape, group in shapes.items():
                gradients = torch.stack([parameter.grad for parameter in group])
                changes = orthogonalised(gradients.lerp(momenta[shape].lerp_(gradients, 1 - MOMENTUM), MOMENTUM))
                for parameter, change in zip(group, changes, strict=True):
                    parameter.mul_(1 - now * DECAY).sub_(change, alpha=now * 0.25 * math.sqrt(max(shape)))
        if step % 8 == 0 or step == steps - 1:
            for layer in layers:
                layer.keep_exportable()
