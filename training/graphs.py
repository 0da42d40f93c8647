"""Batches of positions as graphs, whose vertices are the floes and the penguins. graphs.cpp does the work."""

import ctypes
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from training.programs import built

CELLS, PENGUINS, CHANNELS = 64, 4, 32
ICE_INPUTS, PLAYER_INPUTS, PENGUIN_FEATURES, PLAYER_FEATURES = 16, 8, 28, 24

ILLEGAL = -80  # the logit of a move that is not legal


@cache
def library() -> ctypes.CDLL:
    return ctypes.CDLL(str(built("graphs")))


_in_memory = partial(torch.zeros, device="cpu")
_unset = partial(torch.empty, device="cpu")


def _at(tensor: Tensor) -> ctypes.c_void_p:
    return ctypes.c_void_p(tensor.data_ptr())


def _struct(*fields: int | Tensor) -> ctypes.Array:
    return (ctypes.c_int64 * len(fields))(*(field if isinstance(field, int) else field.data_ptr() for field in fields))


def byte_inputs(seats: int) -> Tensor:
    """What each value of each of a cell's bytes stands for."""
    ice = _in_memory(256, dtype=torch.int32)
    library().tabulate_inputs(_at(ice))
    player = torch.arange(256)[:, None] >> torch.arange(PLAYER_INPUTS) & 1
    return torch.block_diag(
        torch.as_tensor(ice.numpy())[:, None] >> torch.arange(ICE_INPUTS) & 1, *[player] * seats
    ).float()


class Graphs:
    """The moves are wanted in the first `playing` positions."""

    def __init__(self, positions: np.ndarray, seats: int, playing: int = 0, layers: int = 0) -> None:
        self.size, self.seats, self.playing = len(positions), seats, playing
        self._memory = [
            torch.from_numpy(np.ascontiguousarray(positions).view("u1")),
            _unset(self.size, seats + 1, CELLS, dtype=torch.uint8),
            _unset(self.size, layers + 1 if layers else 0, CELLS, CHANNELS, dtype=torch.int16),
            _unset(self.size, dtype=torch.int64),
        ]
        self.batch = _struct(self.size, playing, seats, layers, *self._memory)
        counts = _unset(self.size, seats, PENGUINS, PENGUIN_FEATURES), _unset(self.size, seats, PLAYER_FEATURES)
        library().describe(self.batch, *map(_at, counts))
        self.each, self.overall = (part.to(torch.get_default_device()) for part in counts)
        self.policy: list[Tensor] = []  # what `Policy` leaves for `Convolutions` on the way back

    def links(self) -> list[Tensor]:
        """The cells' bytes, and the three arrays of `describe_links`."""
        links = _in_memory(self.size, 2, CELLS, CELLS, dtype=torch.bool)
        exits = _in_memory(self.size, PENGUINS, CELLS, dtype=torch.int64)
        places = _in_memory(self.size, 1 + (self.seats + 1) * PENGUINS, CELLS, dtype=torch.bool)
        library().describe_links(self.batch, _at(links), _at(exits), _at(places))
        return [part.to(self.each.device) for part in (self._memory[1], links, exits, places)]


class Convolutions(torch.autograd.Function):
    """Gives the sums over each seat's penguins and over the floes, and the vertices of the penguins that may slide.

    It starts each vertex from the rows of its bytes in `tables`, its position's row in `players` and, for a penguin,
    its row in `penguins`.
    """

    @staticmethod
    def forward(context: Any, graphs: Graphs, *parameters: Tensor) -> tuple[Tensor, Tensor]:
        context.graphs, context.parameters = graphs, [part.detach().contiguous() for part in parameters]
        pools = torch.zeros(graphs.size, graphs.seats + 1, CHANNELS)
        movers = torch.zeros(graphs.playing, PENGUINS, CHANNELS)
        library().forward(graphs.batch, _struct(*context.parameters), _at(pools), _at(movers))
        return pools, movers

    @staticmethod
    def backward(context: Any, pools: Tensor, movers: Tensor) -> tuple[Tensor | None, ...]:
        graphs, weights = context.graphs, context.parameters[-1]
        gradients = [torch.zeros_like(part) for part in context.parameters]
        given = [part.contiguous() for part in (pools, movers, *graphs.policy, weights[:, :-1].mT)]
        library().backward(graphs.batch, _struct(*gradients), *map(_at, given))
        return None, *gradients


class Policy(torch.autograd.Function):
    """The logits by penguin and target: a penguin's two queries times a move's first and last vertex."""

    @staticmethod
    def forward(context: Any, graphs: Graphs, queries: Tensor) -> Tensor:
        context.graphs, context.queries = graphs, queries.detach().contiguous()
        logits = torch.zeros(graphs.playing, PENGUINS * CELLS)
        legal = torch.zeros_like(logits, dtype=torch.bool)
        library().forward_policy(graphs.batch, _at(context.queries), _at(logits), _at(legal))
        return logits.where(legal, ILLEGAL)

    @staticmethod
    def backward(context: Any, logits: Tensor) -> tuple[None, Tensor]:
        gradients = torch.zeros_like(context.queries)
        context.graphs.policy = [logits.contiguous(), context.queries]
        library().backward_policy(context.graphs.batch, _at(gradients), _at(context.graphs.policy[0]))
        return None, gradients
