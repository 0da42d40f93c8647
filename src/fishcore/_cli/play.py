from itertools import islice
from pathlib import Path
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import read_position, what_if_options
from fishcore._engine.levels import LEVELS, checked_level
from fishcore._game.deal import deal
from fishcore._records import Record, read_records
from fishcore._records.parsing import HEADER
from fishcore._records.reading import begins_with
from fishcore._ui.commentary import seat_name
from fishcore._util.checks import checked_seed
from fishcore._util.errors import ArgumentError, quoted

_USUAL_LEVEL = 3
_SEATS = {"person": None, **{str(level): level for level in LEVELS}}


@click.command("play")
@click.argument("words", metavar="[POSITION]", nargs=-1)
@click.option("--seats", metavar="LIST", help="Who plays A, B, ...: 'person' or an engine level each, as in 5,person.")
@_options.level
@_options.players
@_options.dealing
@_options.seed
@click.option("--resume", type=click.Path(path_type=Path), metavar="FILE", help="Go on with a saved game.")
@_options.coalition
@what_if_options
def command(
    words: tuple[str, ...],
    seats: str | None,
    level: int | str | None,
    players: int,
    seed: int | None,
    resume: Path | None,
    coalition: bool,
    **setup: Any,
) -> None:
    """Play a game in the terminal, on a new deal or from POSITION.

    Unless told otherwise you are A, and the engine takes the other seats at level 3.
    """
    from fishcore._ui.terminal.game import Game  # here, so that `fishcore --help` does not wait for Rich

    if resume and words:
        raise ArgumentError("give either a position or --resume, not both")
    if resume or words:
        _options.refuse((name for name in setup if name != "rules"), "is for a new deal, and this game has its board")
    if not words:
        _options.refuse(("game", "after", "play"), "is for a position or a game: give one as POSITION")
    if seats is not None and level is not None:
        raise ArgumentError("--seats gives each level: leave out --level")
    if words == ("-",):
        raise ArgumentError("the moves come from standard input, so give the position as text or a file")
    seed = None if seed is None else checked_seed(seed)
    level = None if level is None else checked_level(level)
    levels = None if seats is None else [_read_seat(word) for word in seats.split(",")]
    if resume:
        record, *others = islice(read_records(resume), 2)
        if others:
            raise ArgumentError(f"{resume} holds several games, and --resume takes a file of one")
    elif words:
        record = Record(read_position(*words))
    else:
        players = len(levels) if levels and not _options.was_given("players") else players
        record = Record(deal(players=players, seed=seed, **setup))
    for option, given in ("players", players), ("rules", setup["rules"]):
        if _options.was_given(option) and given != (found := getattr(record.start, option)):
            raise ArgumentError(f"--{option} is {given}, but this game has {option}={found}")
    file, saved = (resume, str(record)) if resume and resume.is_file() and begins_with(resume, HEADER) else (None, "")
    _seat(record, levels := levels or _usual_levels(record, level))
    Game(record, levels, seed, file, saved, coalition).run()


def _read_seat(word: str) -> int | str | None:
    if word.strip().lower() not in _SEATS:
        raise ArgumentError(f"--seats: {quoted(word)} is neither 'person' nor a level: beginner, easy, or 1 to 8")
    return _SEATS[word.strip().lower()]


def _usual_levels(record: Record, level: int | str | None) -> list[int | str | None]:
    """A saved game's names say who played. In any other, A is the person."""
    named = {seat_name(seat): seat for seat in _SEATS.values()}
    levels = [named.get(name, _USUAL_LEVEL if player else None) for player, name in enumerate(record.names)]
    return [seat and (level or seat) for seat in levels]


def _seat(record: Record, levels: list[int | str | None]) -> None:
    """Writes the seats into the names, so that a saved game resumes with them. People keep their own names."""
    if len(levels) != record.start.players:
        raise ArgumentError(f"--seats names {len(levels)}, but the game has {record.start.players} players")
    ours = {"", *map(seat_name, _SEATS.values())}
    for player, (name, seat) in enumerate(zip(record.names, levels, strict=True)):
        if seat or name in ours:
            record.hand_over(player, seat_name(seat))
