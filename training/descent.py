"""Gradient descent."""

import math
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch import Tensor, nn

from training.layers import Dense
from training.programs import CORES

MOMENTUM = 0.95
DECAY = 0.02
MOST_THREADS = 14  # each needs at least one of a batch's groups of slides

# Gives the losses, by name, on a random batch of this share of the usual size.
Losses = Callable[[np.random.Generator, float], dict[str, Tensor]]

WEIGHTS = {"value": 1, "doubt": 0.05, "policy": 0.4, "regret": 1}


def choose_device() -> str:
    torch.set_num_threads(1)  # single operations are too small to share
    torch.set_flush_denormal(True)  # the chances of hopeless slides would be denormal, which is slow
    if not torch.accelerator.is_available():
        return "cpu"
    torch.set_default_device(torch.accelerator.current_accelerator())
    return str(torch.get_default_device())


def orthogonalised(matrices: Tensor) -> Tensor:
    """Brings the singular values near 1, by the Newton-Schulz steps of the Muon optimiser."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(4):
        squares = matrices @ matrices.mT
        matrices = torch.baddbmm(
            matrices, torch.baddbmm(squares, squares, squares, beta=-4.775, alpha=2.0315), matrices, beta=3.4445
        )
    return matrices


def descend(model: nn.Module, losses: Losses, steps: int, rate: float, seed: int) -> None:
    """Muon moves the weights of the hidden layers, and Adam all others. Each core takes a part of every batch."""
    parameters, shapes, others = list(model.parameters()), defaultdict(list), []
    for parameter in parameters:
        (shapes[parameter.shape] if parameter.dim() == 2 and len(parameter) > 4 else others).append(parameter)
    momenta = {shape: torch.zeros(len(group), *shape) for shape, group in shapes.items()}
    adam = torch.optim.Adam(others, fused=True)
    layers = [module for module in model.modules() if isinstance(module, Dense)]
    randoms = np.random.default_rng(seed).spawn(min(CORES, MOST_THREADS) if parameters[0].is_cpu else 1)

    def gradients_of(random: np.random.Generator) -> tuple[Tensor, ...]:
        loss = sum(WEIGHTS[name.split()[0]] * value for name, value in losses(random, 1 / len(randoms)).items())
        return torch.autograd.grad(loss, parameters, materialize_grads=True)

    with ThreadPoolExecutor(len(randoms), initializer=choose_device) as pool:
        for step in range(steps):
            now = adam.param_groups[0]["lr"] = rate * min((step + 1) / 50, 1, (1 - step / steps) / 0.7)
            helped = [pool.submit(gradients_of, random) for random in randoms[1:]]
            shares = [gradients_of(randoms[0]), *(share.result() for share in helped)]
            for parameter, first, *rest in zip(parameters, *shares, strict=True):
                parameter.grad = sum(rest, first).contiguous()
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


@torch.no_grad()
def mean_losses(losses: Losses, batches: int) -> dict[str, float]:
    """Always on the same batches."""
    random = np.random.default_rng(0)
    found = [losses(random, 1) for _ in range(batches)]
    return {name: round(sum(each[name].item() for each in found) / batches, 4) for name in found[0]}
