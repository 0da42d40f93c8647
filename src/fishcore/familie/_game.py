"""A game in progress: the table that everybody sees, and the deal that nobody does."""

from collections.abc import Iterable
from typing import Any

from fishcore._util.checks import whole_number
from fishcore._util.errors import IllegalMoveError, NotationError, quoted
from fishcore._util.files import StrPath
from fishcore.familie import _saving
from fishcore.familie._actions import Action, Event
from fishcore.familie._settings import USUAL_BABIES, Settings, checked_settings, seed_or_fresh
from fishcore.familie._tiles import BY_CODE, CODES, COLOURS, PREDATOR, Tile, TileList
from fishcore.familie._view import STEPS, View, code_of

_DUE = {"flip": "flip a tile", "move": "move the predator to a vacant spot", "take": "take back a fish that is aside"}


class Game:
    """A game of Familie Fisch. Player 0 begins, and the players' colours are `COLOURS`.

    `babies` is how many a family needs: one number, or one for each seat. With `remove_predators`, predators that
    are turned over leave the game until two remain. `tiles` replaces `TILES`. A seed gives the same deal everywhere.
    """

    def __init__(
        self,
        players: int = 2,
        *,
        babies: int | Iterable[int] = USUAL_BABIES,
        remove_predators: bool = False,
        tiles: TileList | None = None,
        seed: int | None = None,
    ) -> None:
        settings = checked_settings(players, babies, remove_predators, tiles)
        self._start(settings, [BY_CODE[code] for code in settings.table().deal(seed_or_fresh(seed))])

    def _start(self, settings: Settings, deal: list[Tile]) -> None:
        self._settings = settings
        self._deal = deal
        self._table = settings.table()
        self._history: list[Event] = []

    @property
    def players(self) -> int:
        return len(self._settings.babies)

    @property
    def turn(self) -> int:
        """The player to act, or the winner."""
        return self._table.turn

    @property
    def is_over(self) -> bool:
        return STEPS[self._table.step] == "over"

    @property
    def winner(self) -> int | None:
        return self.turn if self.is_over else None

    def view(self, player: int | None = None) -> View:
        """What a player has seen: by default, the one to act."""
        player = self.turn if player is None else whole_number("player", player, 0, self.players - 1)
        return View(player, self._settings, tuple(self._history), self._table)

    def legal_actions(self) -> list[Action]:
        return self.view().legal_actions()

    def play(self, action: Action | str) -> Event:
        """Changes the game. The second flip of a pair settles the pair at once; the event tells what it showed."""
        if not isinstance(action, Action):
            action = Action.parse(action)
        code = code_of(action)
        if action.kind != STEPS[self._table.step] or code not in self._table.actions():
            raise IllegalMoveError(_why_illegal(self.view(), action))
        if action.kind == "flip":
            seen = self._table.seen
            tile = BY_CODE[seen[code]] if code in seen else self._deal[code]
        else:
            tile = action.tile or PREDATOR
        event = Event(self.turn, action, tile)
        self._table = self._table.played(code, CODES[tile])
        self._history.append(event)
        return event

    def to_dict(self) -> dict[str, Any]:
        """The whole game for JSON, hidden tiles included."""
        return _saving.pack(self._settings, self._deal, [event.action for event in self._history])

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Game":
        settings, deal, actions = _saving.unpack(saved)
        game = cls.__new__(cls)
        game._start(settings, deal)
        for number, action in enumerate(actions, 1):
            try:
                game.play(action)
            except ValueError as error:
                raise type(error)(f"action {number}: {error}") from None
        return game

    def save(self, path: StrPath) -> None:
        _saving.write(path, self.to_dict())

    @classmethod
    def load(cls, path: StrPath) -> "Game":
        try:
            return cls.from_dict(_saving.read(path))
        except ValueError as error:
            raise NotationError(f"{path}: {error}") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        state = "has won" if self.is_over else f"to {STEPS[self._table.step]}"
        return f"<Game of {self.players} players: {COLOURS[self.turn]} {state}>"


def _why_illegal(view: View, action: Action) -> str:
    colour = COLOURS[view.turn]
    if view.step == "over":
        return f"cannot {action.kind}: the game is over, and {colour} has won"
    if action.kind != view.step:
        return f"cannot {action.kind}: {colour} must {_DUE[view.step]}"
    if action.spot is None:
        cause = "it is not aside" if action.tile and action.tile.colour == colour else f"it is not a {colour} fish"
    elif not 0 <= action.spot < view.spots:
        return f"cannot {action.kind}: the spots are 0 to {view.spots - 1}, not {quoted(action.spot)}"
    elif action.spot in view.face_up:
        cause = "that tile is already face up" if view.step == "flip" else "the predator must go to a different spot"
    else:
        cause = "that spot is vacant" if view.step == "flip" else "a tile lies there"
    return f"cannot {action}: {cause}"
