"""What a player has seen."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from fishcore._util.errors import ArgumentError, WrongTypeError, quoted
from fishcore.familie import _native
from fishcore.familie._actions import Action, Event
from fishcore.familie._settings import Settings
from fishcore.familie._tiles import BY_CODE, CODES, COLOURS, MAMAS, Tile, tiles_in

STEPS = ("flip", "move", "take", "over")


@dataclass(frozen=True, repr=False)
class View:
    """A moment of a game as `player` has seen it, from `Game.view`. Immutable, hashable and picklable.

    It is made of the settings and the history alone: it holds no unseen tile's place, no seed and no link to the game.
    """

    player: int
    _settings: Settings
    history: tuple[Event, ...]
    _table: _native.Table = field(compare=False)

    @property
    def players(self) -> int:
        return len(self._settings.babies)

    @property
    def babies(self) -> tuple[int, ...]:
        """How many each player needs."""
        return self._settings.babies

    @property
    def remove_predators(self) -> bool:
        return self._settings.remove_predators

    @property
    def turn(self) -> int:
        """The player to act, or the winner."""
        return self._table.turn

    @property
    def turns(self) -> int:
        """How many have been finished, by all players together."""
        return self._table.turns

    @property
    def step(self) -> str:
        """The kind of action that is due ("flip", "move" or "take"), or "over"."""
        return STEPS[self._table.step]

    @property
    def winner(self) -> int | None:
        return self.turn if self.step == "over" else None

    @property
    def spots(self) -> int:
        """How many the table has, vacant ones included. They count from 0."""
        return self._table.spots

    @property
    def face_down(self) -> tuple[int, ...]:
        return spots_in(self._table.face_down)

    @property
    def face_up(self) -> dict[int, Tile]:
        """The first tile of a pair, or the predator that is about to move."""
        seen = self.seen
        return {spot: seen[spot] for spot in spots_in(self._table.face_up)}

    @property
    def seen(self) -> dict[int, Tile]:
        """Where each tile lies that has ever been turned over and is still on the table."""
        return {spot: BY_CODE[code] for spot, code in self._table.seen.items()}

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The tiles that nobody has turned over yet, sorted."""
        return tiles_in(self._table.unseen)

    @property
    def families(self) -> tuple[tuple[Tile, ...], ...]:
        """Each player's tiles, Mama first."""
        home = tiles_in(self._table.home)
        return tuple((mama, *(tile for tile in home if tile.colour == mama.colour)) for mama in MAMAS[: self.players])

    @property
    def aside(self) -> tuple[Tile, ...]:
        return tiles_in(self._table.aside)

    @property
    def predators_gone(self) -> int:
        return self._table.predators_gone

    def legal_actions(self) -> list[Action]:
        """Empty unless it is this player's turn."""
        return [action_of(self._table, code) for code in self._table.actions()] if self.turn == self.player else []

    def __getstate__(self) -> tuple[Any, ...]:
        return self.player, tuple(self._settings), self.history

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        player, settings, history = state
        vars(self).update(vars(_replayed(player, Settings(*settings), history)))

    def __repr__(self) -> str:
        return f"<View of {COLOURS[self.player]} after {len(self.history)} actions>"


def _replayed(player: int, settings: Settings, history: Iterable[Event]) -> View:
    """Pickles of 0.1.0 call this by name."""
    table = settings.table()
    for event in history:
        table = table.played(code_of(event.action), CODES[event.tile])
    return View(player, settings, tuple(history), table)


def spots_in(bits: int) -> tuple[int, ...]:
    return tuple(spot for spot in range(bits.bit_length()) if bits >> spot & 1)


def action_of(table: _native.Table, code: int) -> Action:
    step = STEPS[table.step]
    return Action(step, tile=BY_CODE[code]) if step == "take" else Action(step, code)


def code_of(action: Action) -> int:
    """The core's number for an action; -1, which is never legal, for taking a Mama."""
    if action.tile is not None:
        return CODES.get(action.tile, -1)
    assert action.spot is not None
    return action.spot


def table_of(view: View) -> _native.Table:
    if not isinstance(view, View):
        raise WrongTypeError(f"a View is needed, as game.view() gives, not {quoted(view)}")
    return view._table


def table_to_act_on(view: View) -> _native.Table:
    """The table of a view whose player has a choice to make."""
    table = table_of(view)
    if view.step == "over":
        raise ArgumentError(f"there is nothing to choose: {COLOURS[view.turn]} has won")
    if view.turn != view.player:
        raise ArgumentError(f"this is the view of {COLOURS[view.player]}, but it is the turn of {COLOURS[view.turn]}")
    return table
