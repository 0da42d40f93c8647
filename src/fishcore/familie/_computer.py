"""Computer players. Their memory and their plans are in src/cpp/familie."""

from collections.abc import Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any

from fishcore._util.checks import number, seed_or_fresh
from fishcore._util.errors import ArgumentError, quoted
from fishcore.familie import _native
from fishcore.familie._actions import Action
from fishcore.familie._settings import by_seat
from fishcore.familie._tiles import Tile
from fishcore.familie._view import View, action_of, spots_in, table_of, table_to_act_on

# The chance that a tile in mind is still there a turn later. These are guesses, not measurements of people.
RECALLS: Mapping[str, float] = MappingProxyType({"toddler": 0.3, "child": 0.6, "adult": 0.93, "perfect": 1.0})

Recall = str | float


class Computer:
    """A player whose `recall` is a name in `RECALLS` or a number from 0 to 1.

    With perfect recall it also turns predators over on purpose. Its choices depend on its seed and the view alone.
    """

    def __init__(self, recall: Recall = "perfect", *, seed: int | None = None) -> None:
        self._recall = checked_recall(recall)
        self._seed = seed_or_fresh(seed)
        self._native = native_computer(self._recall)

    @property
    def recall(self) -> float:
        return self._recall

    def choose(self, view: View) -> Action:
        table = table_to_act_on(view)
        return action_of(table, self._native.choose(table, self._seed))

    def remembered(self, view: View) -> dict[int, Tile]:
        """The part of `view.seen` that this player still has in mind."""
        spots = spots_in(self._native.remembered(table_of(view), self._seed))
        return {spot: tile for spot, tile in view.seen.items() if spot in spots}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Computer, seed=self._seed), (self._recall,)

    def __repr__(self) -> str:
        return f"Computer({self._recall}, seed={self._seed})"


def checked_recall(recall: Recall) -> float:
    """In thousandths, as the core counts; only 1 itself is perfect."""
    if isinstance(recall, str):
        if recall not in RECALLS:
            raise ArgumentError(f"recall must be {', '.join(RECALLS)} or a number from 0 to 1, not {quoted(recall)}")
        return RECALLS[recall]
    chance = number("recall", recall, 0, 1)
    return chance if chance == 1 else min(round(chance, 3), 0.999)


def checked_recalls(recall: Recall | Iterable[Recall], players: int) -> tuple[float, ...]:
    return tuple(checked_recall(each) for each in by_seat("recall", recall, players))


def native_computer(recall: float) -> _native.Computer:
    return _native.Computer(round(recall * _native.PERFECT), recall == 1)
