"""The work of graphs.cpp as products of 64 by 64 matrices, which suit an accelerator."""

from collections.abc import Callable

import torch
from torch import Tensor

from training.graphs import CELLS, CHANNELS, ILLEGAL, PENGUINS, Graphs
from training.layers import ACTIVATION_BITS

UNIT = 2**ACTIVATION_BITS
VERTEX_CAP = 1023 / UNIT


def rectified(sums: Tensor) -> Tensor:
    """Rounds as the engine does, and lets the gradient pass as if it did not."""
    rounded = ((sums * UNIT + 0.5).floor() / UNIT).clamp(0, VERTEX_CAP).detach()
    return rounded + (sums - sums.detach()) * ((rounded > 0) & (rounded < VERTEX_CAP))


def convolve(
    graphs: Graphs, tables: Tensor, players: Tensor, penguins: Tensor, weights: Tensor
) -> tuple[Tensor, Tensor, Callable[[Graphs, Tensor], Tensor]]:
    """As `Convolutions`, and a function like `Policy`."""
    cell_bytes, links, exits, places = graphs.links()
    floes, each, movers = places.float().split([1, graphs.seats * PENGUINS, PENGUINS], 1)
    pools = torch.cat([each.unflatten(1, (graphs.seats, PENGUINS)).sum(2), floes], 1)
    present = pools.sum(1)[..., None]
    rows = cell_bytes.long() + 256 * torch.arange(graphs.seats + 1)[:, None]
    vertices = present * rectified(tables[rows].sum(1) + players[:, None] + each.mT @ penguins.flatten(1, 2))
    near, in_sight = links.float().unbind(1)
    for layer in weights:
        first, second = vertices.split(CHANNELS // 2, 2)
        vertices = present * rectified(
            torch.cat([vertices, near @ first, in_sight @ second], 2) @ layer[:-1] + layer[-1]
        )

    def policy(graphs: Graphs, queries: Tensor) -> Tensor:
        ways = exits[: graphs.playing]
        first, last = (half @ vertices[: graphs.playing].mT for half in queries.split(CHANNELS, 2))
        logits = first.gather(2, (ways - 1).clamp(min=0)) + last
        return logits.where(ways > 0, ILLEGAL).reshape(-1, PENGUINS * CELLS)

    return pools @ vertices, (movers @ vertices)[: graphs.playing], policy
