"""The results file: JSON Lines, with the match's settings first and then a line for each game as it finished."""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._util.checks import MAX_SEED, number, whole_number
from fishcore._util.errors import ArgumentError, NotationError, quoted
from fishcore._util.files import StrPath, checked_path, open_to_write
from fishcore._util.locks import lock
from fishcore.arena._game import Forfeit, Game
from fishcore.arena._schedule import Schedule

_MARK = b'{"format": "fishcore-arena"'
_VERSION = 1
_LONGEST_LINE = 1 << 20
_LONGEST_SHOWN = 250


class Results:
    """An open results file, which only ever grows by whole games."""

    def __init__(self, stream: BinaryIO, games: list[Game]) -> None:
        self._stream = stream
        self.games = games

    def add(self, game: Game) -> None:
        _append(self._stream, _fields(game))


@contextmanager
def open_results(path: StrPath, settings: Mapping[str, Any], schedule: Schedule) -> Iterator[Results]:
    """Start a file, or take up one that the same match has left. Any other file is refused untouched."""
    file = checked_path(path)
    if file.exists() and not file.is_file():
        raise ArgumentError(f"{path}: results need a regular file")
    with open_to_write(path, "a+") as stream:
        lock(stream, f"another match is writing to {os.fspath(path)}")
        stream.seek(0)
        games, end = _earlier_games(stream, path, settings, schedule)
        stream.truncate(end)
        if not games:
            _append(stream, {"format": "fishcore-arena", "version": _VERSION, "settings": settings})
        yield Results(stream, games)


def parse_settings(line: str | bytes) -> dict[str, Any]:
    header = _object(line)
    if header.get("version") != _VERSION:
        raise NotationError(
            f"these results have version {quoted(header.get('version'))}; this release reads {_VERSION}"
        )
    return dict(_field(header, "settings", dict))


def parse_game(line: str | bytes) -> Game:
    """The game on a line. Its moves are played again, so its result is never taken on trust."""
    fields = _object(line)
    start = position = Position.parse(_field(fields, "start", str))
    moves = tuple(map(Move.parse, _field(fields, "moves", str).split()))
    for move in moves:
        position = position.play(move)
    reason = None if fields.get("forfeit") is None else _field(fields, "forfeit", str)
    if position.is_over == bool(reason):
        raise NotationError("a game that is over cannot be forfeited" if reason else "the moves stop before the end")
    names, seconds, slowest = (_field(fields, name, list) for name in ("names", "seconds", "slowest"))
    if {len(names), len(seconds), len(slowest)} != {start.players} or not all(isinstance(n, str) for n in names):
        raise NotationError(f"a name and times are needed for each of {start.players} seats")
    return Game(
        number=whole_number("game", fields.get("game"), 1, sys.maxsize),
        deal=whole_number("deal", fields.get("deal"), 0, MAX_SEED),
        names=tuple(names),
        start=start,
        moves=moves,
        position=position,
        forfeit=Forfeit(position.turn, reason) if reason else None,
        seconds=tuple(number("seconds", value, 0, sys.maxsize) for value in seconds),
        slowest=tuple(number("slowest", value, 0, sys.maxsize) for value in slowest),
    )


def _fields(game: Game) -> dict[str, Any]:
    return {
        "game": game.number,
        "deal": game.deal,
        "names": game.names,
        "start": str(game.start),
        "moves": " ".join(map(str, game.moves)),
        "forfeit": game.forfeit.reason if game.forfeit else None,
        "seconds": game.seconds,
        "slowest": game.slowest,
    }


def _earlier_games(
    stream: BinaryIO, path: StrPath, settings: Mapping[str, Any], schedule: Schedule
) -> tuple[list[Game], int]:
    """The games, and the offset at which they end: a line that a kill has cut short is left out."""
    header = stream.readline(_LONGEST_LINE)
    if header and not header.startswith(_MARK):
        raise ArgumentError(f"{path} exists and holds no arena results, so it is left alone: choose another name")
    games: dict[int, Game] = {}
    end, line_number = 0, 1
    try:
        saved = parse_settings(header) if _is_whole(header) else {}
        while _is_whole(line := stream.readline(_LONGEST_LINE)):
            if not games:
                _require_same(saved, settings)
            line_number += 1
            game = parse_game(line)
            if game.number in games:
                raise NotationError(f"game {game.number} is there twice")
            pairing = schedule.pairing(game.number)
            seated = tuple(settings["names"][player] for player in pairing.order)
            if (game.deal, game.start, game.names) != (pairing.deal, pairing.start, seated):
                raise NotationError(f"game {game.number} has another board or seating than this match gives it")
            games[game.number], end = game, stream.tell()
    except ValueError as error:
        raise ArgumentError(f"cannot resume {path}, line {line_number}: {error}") from None
    return list(games.values()), end


def _is_whole(line: bytes) -> bool:
    if len(line) == _LONGEST_LINE:
        raise NotationError("a line is too long")
    return line.endswith(b"\n")


def _require_same(saved: Mapping[str, Any], settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if saved.get(name) != value:
            found, wanted = (json.dumps(each)[:_LONGEST_SHOWN] for each in (saved.get(name), value))
            raise ArgumentError(f"it holds another match, with {name} {found} and not {wanted}")


def _object(line: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(line), dict):
            return found
    raise NotationError("the line is damaged or cut short: it is not a JSON object")


def _field(fields: Mapping[str, Any], name: str, kind: type) -> Any:
    if not isinstance(value := fields.get(name), kind):
        raise NotationError(f"{name!r} is missing or has the wrong type")
    return value


def _append(stream: BinaryIO, fields: Mapping[str, Any]) -> None:
    stream.write(json.dumps(fields).encode() + b"\n")
    stream.flush()
