"""The saved game: JSON with the settings, the deal and the actions so far."""

import json
from typing import Any

from fishcore._util.errors import NotationError, quoted
from fishcore._util.files import StrPath, checked_path
from fishcore._util.reading import read_text
from fishcore._util.writing import write_text
from fishcore.familie._actions import Action
from fishcore.familie._settings import Settings, checked_settings
from fishcore.familie._tiles import Tile

_FORMAT = "fishcore-familie"
_VERSION = 1
_FIELDS = {"players": int, "babies": list, "remove_predators": bool, "deal": list, "actions": list}
_MOST_BYTES = 4 << 20  # hundreds of thousands of actions


def pack(settings: Settings, deal: list[Tile], actions: list[Action]) -> dict[str, Any]:
    return {
        "format": _FORMAT,
        "version": _VERSION,
        "players": len(settings.babies),
        "babies": list(settings.babies),
        "remove_predators": settings.remove_predators,
        "deal": [str(tile) for tile in deal],
        "actions": [str(action) for action in actions],
    }


def unpack(saved: object) -> tuple[Settings, list[Tile], list[str]]:
    if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
        raise NotationError("this is not a saved game of Familie Fisch")
    if type(version := saved.get("version")) is not int or version != _VERSION:
        raise NotationError(f"the saved game has version {quoted(version)}, but this fishcore reads only {_VERSION}")
    for name, kind in _FIELDS.items():
        if type(saved.get(name)) is not kind:
            raise NotationError(f"the saved game needs {name!r} as {kind.__name__}, not {quoted(saved.get(name))}")
    deal = []
    for spot, text in enumerate(saved["deal"]):
        try:
            deal.append(Tile.parse(text))
        except ValueError as error:
            raise NotationError(f"spot {spot} of the deal: {error}") from None
    settings = checked_settings(saved["players"], saved["babies"], saved["remove_predators"], deal)
    for spot, tile in enumerate(deal):
        if tile not in settings.tiles:
            raise NotationError(f"spot {spot} of the deal: {tile} is never on the table in this game")
    return settings, deal, saved["actions"]


def write(path: StrPath, saved: dict[str, Any]) -> None:
    write_text(path, json.dumps(saved) + "\n")


def read(path: StrPath) -> Any:
    with checked_path(path).open("rb") as file:
        text = read_text(file, _MOST_BYTES, f"a saved game is at most {_MOST_BYTES >> 20} MiB")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise NotationError(f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})") from None
    except RecursionError:
        raise NotationError("this is not a saved game: its JSON is nested too deeply") from None
