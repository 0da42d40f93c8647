"""The parts into which the ice has broken."""

from __future__ import annotations

from dataclasses import dataclass, field

from fishcore import _core
from fishcore._engine.limits import DEFAULT_MEMORY, memory_bytes
from fishcore._game.cells import names_in
from fishcore._game.moves import MOVES, Move
from fishcore._game.position import Position, state_of
from fishcore._game.scores import Score
from fishcore._util.errors import ArgumentError


@dataclass(frozen=True)
class Region:
    """Connected free `floes`, with the `penguins` that touch them and those penguins' `players`.

    A region of one player is private: `catch` is the most that they can take of its free floes, and `route` the
    slides that take it. Both are None in any other region.
    """

    floes: tuple[str, ...]
    penguins: tuple[str, ...]
    players: tuple[int, ...]
    catch: Score | None
    route: tuple[Move, ...] | None
    _position: Position = field(repr=False)


def regions(position: Position) -> list[Region]:
    """Split the ice into regions, and find the exact best catch in each private one. Placing must have ended."""
    state = state_of(position)
    if any(state.hand):
        raise ArgumentError("there are no regions until every penguin is placed")
    return [
        Region(
            names_in(floes),
            names_in(penguins),
            tuple(player for player, cells in enumerate(state.penguins) if cells & penguins),
            None if fish is None else Score(fish, count),
            None if fish is None else tuple(MOVES[code] for code in route),
            position,
        )
        for floes, penguins, fish, count, route in _core.Engine(memory_bytes(DEFAULT_MEMORY)).regions(state)
    ]
