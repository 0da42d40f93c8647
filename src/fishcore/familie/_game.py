"""A game in progress: the table that everybody sees, and the deal that nobody does."""

import json
from collections.abc import Iterable
from typing import Any

from fishcore._util.checks import seed_or_fresh, whole_number
from fishcore._util.errors import IllegalMoveError, NotationError, quoted, reworded
from fishcore._util.files import StrPath, checked_path
from fishcore._util.plain import attributes
from fishcore._util.reading import read_text
from fishcore._util.writing import write_text
from fishcore.familie._actions import Action, Event
from fishcore.familie._settings import USUAL_BABIES, Settings, checked_settings
from fishcore.familie._tiles import BY_CODE, CODES, COLOURS, PREDATOR, Tile, TileList
from fishcore.familie._view import STEPS, View, code_of

_FORMAT, _VERSION = "fishcore-familie", 1
_FIELDS = {"players": int, "babies": list, "remove_predators": bool, "deal": list, "actions": list}
_MOST_BYTES = 4 << 20  # hundreds of thousands of actions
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
        return {
            "format": _FORMAT,
            "version": _VERSION,
            "players": self.players,
            **attributes(self._settings, "babies", "remove_predators"),
            "deal": [str(tile) for tile in self._deal],
            "actions": [str(event.action) for event in self._history],
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Game":
        game = cls.__new__(cls)
        game._start(*_start_in(saved))
        for number, action in enumerate(saved["actions"], 1):
            with reworded(f"action {number}"):
                game.play(action)
        return game

    def save(self, path: StrPath) -> None:
        write_text(path, json.dumps(self.to_dict()) + "\n")

    @classmethod
    def load(cls, path: StrPath) -> "Game":
        with reworded(str(path), NotationError), checked_path(path).open("rb") as file:
            text = read_text(file, _MOST_BYTES, f"a saved game is at most {_MOST_BYTES >> 20} MiB")
            try:
                return cls.from_dict(json.loads(text))
            except json.JSONDecodeError as error:
                raise ValueError(f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})") from None
            except RecursionError:
                raise ValueError("this is not a saved game: its JSON is nested too deeply") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        state = "has won" if self.is_over else f"to {STEPS[self._table.step]}"
        return f"<Game of {self.players} players: {COLOURS[self.turn]} {state}>"


def _start_in(saved: object) -> tuple[Settings, list[Tile]]:
    """The settings and the deal of a saved game."""
    if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
        raise NotationError("this is not a saved game of Familie Fisch")
    if type(version := saved.get("version")) is not int or version != _VERSION:
        raise NotationError(f"the saved game has version {quoted(version)}, but this fishcore reads only {_VERSION}")
    for name, kind in _FIELDS.items():
        if type(saved.get(name)) is not kind:
            raise NotationError(f"the saved game needs {name!r} as {kind.__name__}, not {quoted(saved.get(name))}")
    deal = []
    for spot, text in enumerate(saved["deal"]):
        with reworded(f"spot {spot} of the deal", NotationError):
            deal.append(Tile.parse(text))
    settings = checked_settings(saved["players"], saved["babies"], saved["remove_predators"], deal)
    for spot, tile in enumerate(deal):
        if tile not in settings.tiles:
            raise NotationError(f"spot {spot} of the deal: {tile} is never on the table in this game")
    return settings, deal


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
