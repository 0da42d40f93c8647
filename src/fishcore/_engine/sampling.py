"""Positions worth solving."""

from collections.abc import Sequence

from fishcore import _core
from fishcore._engine.limits import DEFAULT_MEMORY, memory_bytes
from fishcore._game.deal import Setup
from fishcore._game.position import Position
from fishcore._util.checks import seed_or_fresh, whole_number
from fishcore._util.errors import ArgumentError, reworded


def sample(
    *,
    floes: int = 34,
    seed: int | None = None,
    players: int = 2,
    even: bool = False,
    first_row: int = 8,
    rules: str = "classic",
    size: tuple[int, int] | str | None = None,
    penguins: int | None = None,
    holes: int = 0,
    mix: Sequence[int] | None = None,
) -> Position:
    """A position with `floes` free floes, from a game between good engines, and with much of its ice still contested.

    A seed gives the same position on every platform, within one release. The other options are those of `deal`.
    """
    setup = Setup(players, rules, even, first_row, size, penguins, holes, mix).checked()
    floes = whole_number("floes", floes, 1, 64 if rules == "sc2023" else setup.deal(0).free_floes)
    with reworded(kind=ArgumentError):
        return Position(_core.Engine(memory_bytes(DEFAULT_MEMORY)).sample(setup.native(), floes, seed_or_fresh(seed)))
