"""The results file: JSON Lines, with the match's settings first and then a line for each game as it finished."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import reduce
from typing import Any

from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._parallel.json_lines import JsonLines, json_line, parse_row
from fishcore._util import migrations
from fishcore._util.checks import MAX_SEED, number, whole_number
from fishcore._util.errors import ArgumentError, NotationError, quoted
from fishcore._util.files import StrPath, checked_path
from fishcore._util.plain import attributes
from fishcore._util.writing import check_writable
from fishcore.arena._game import Forfeit, Game
from fishcore.arena._schedule import Schedule

_MARK = b'{"format": "fishcore-arena"'
_VERSION = 1
_LONGEST_SHOWN = 250


@contextmanager
def open_results(
    path: StrPath, settings: Mapping[str, Any], sources: Mapping[str, str], schedule: Schedule
) -> Iterator[tuple[list[Game], Callable[[Game], None]]]:
    """The games that the same match has left there, and a function to add one. Any other file is refused untouched."""
    if (given := checked_path(path)).exists() and not given.is_file():
        raise ArgumentError(f"{path}: results need a regular file")
    check_writable(path, ".jsonl .json")
    header = {
        "format": "fishcore-arena",
        "version": _VERSION,
        "settings": {**settings, **schedule.settings()},
        "sources": sources,
    }
    with closing(JsonLines(path, "match")) as file:
        try:
            if not (file.first_line() or _MARK).startswith(_MARK):
                raise NotationError("it holds no arena results, so it is left alone: choose another name")
            games = _earlier_games(file, header, schedule)
        except ValueError as error:
            raise ArgumentError(f"cannot resume {path}, line {file.line_number}: {error}") from None
        file.replace(file.lines(b"{") if games else [json_line(header)])
        yield games, lambda game: file.add_line(json_line(_fields(game)))


def parse_settings(header: Mapping[str, Any]) -> dict[str, Any]:
    if header.get("version") != _VERSION:
        raise NotationError(
            f"these results have version {quoted(header.get('version'))}; this release reads {_VERSION}"
        )
    return dict(_field(header, "settings", dict))


def parse_game(fields: Mapping[str, Any]) -> Game:
    """The game on a line. Its moves are played again, so its result is never taken on trust."""
    start = Position.parse(_field(fields, "start", str))
    moves = tuple(map(Move.parse, _field(fields, "moves", str).split()))
    position = reduce(Position.play, moves, start)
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
    course = {"moves": " ".join(map(str, game.moves)), "forfeit": game.forfeit and game.forfeit.reason}
    start, clocks = attributes(game, "deal", "names", "start"), attributes(game, "seconds", "slowest")
    return {"game": game.number} | start | course | clocks


def _earlier_games(file: JsonLines, header: dict[str, Any], schedule: Schedule) -> list[Game]:
    rows = map(parse_row, file.lines(b"{"))
    saved = next(rows, header)
    parse_settings(saved)
    games: dict[int, Game] = {}
    for row in rows:
        if not games:
            _require_same(saved, header)
        game = parse_game(row)
        if game.number in games:
            raise NotationError(f"game {game.number} is there twice")
        pairing = schedule.pairing(game.number)
        seated = tuple(header["settings"]["names"][player] for player in pairing.order)
        if (game.deal, game.start, game.names) != (pairing.deal, pairing.start, seated):
            raise NotationError(f"game {game.number} has another board or seating than this match gives it")
        games[game.number] = game
    return list(games.values())


def _require_same(saved: dict[str, Any], header: Mapping[str, Any]) -> None:
    for name in header["settings"] | saved["settings"]:
        found, wanted = (json.dumps(each["settings"].get(name)) for each in (saved, header))
        if json.loads(found) != json.loads(wanted):
            found, wanted = found[:_LONGEST_SHOWN], wanted[:_LONGEST_SHOWN]
            raise ArgumentError(f"it holds another match, with {name} {found} and not {wanted}")
    for part, digest in _field(migrations.resumed_match(saved), "sources", dict).items():
        if header["sources"].get(part, digest) != digest:
            raise ArgumentError(f"its games were played before a change to {part}: choose another name")


def _field(fields: Mapping[str, Any], name: str, kind: type) -> Any:
    if not isinstance(value := fields.get(name), kind):
        raise NotationError(f"{name!r} is missing or has the wrong type")
    return value
