"""`fishcore arena`: a match or a tournament."""

import csv
import math
import signal
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

import click

from fishcore._cli import _options
from fishcore._cli._output import echo_json, warn
from fishcore._cli._starts import read_starts
from fishcore._parallel.dask import connect
from fishcore._util.errors import ArgumentError
from fishcore._util.writing import DELIMITERS, check_output, suffix_of, write_csv
from fishcore.arena import Match, SequentialTest, play_match
from fishcore.arena._player_specs import resolve
from fishcore.arena._running import DEFAULT_GAMES, DEFAULT_GAMES_WITH_TEST, DEFAULT_TIME, match_bar
from fishcore.arena._sources import files_of

_FILE = click.Path(dir_okay=False, path_type=Path)
_SAME_MATCH = {"games", "results", "csv_path", "workers", "scheduler", "in_process", "as_json"}  # whatever these are


@click.command("arena", short_help="Play a match between two to four players, or a tournament.")
@click.argument("seats", metavar="SEAT SEAT [SEAT [SEAT]]", nargs=-1, required=True)
@_options.number(
    "--games",
    help=f"Rounded up to whole deals; in a tournament, for each pair."
    f"  [default: {DEFAULT_GAMES}, or {DEFAULT_GAMES_WITH_TEST} with --sprt, or each of --starts from every seat]",
)
@click.option(
    "--time",
    type=float,
    metavar="SECONDS",
    multiple=True,
    default=[DEFAULT_TIME],
    show_default=True,
    help="Time for a move: give it once for all, or once for each seat.",
)
@click.option("--timeout", type=float, metavar="SECONDS", help="A move this late forfeits.  [default: 2 + 2 × time]")
@click.option("--name", "names", metavar="NAME", multiple=True, help="What to call the players: once for each seat.")
@click.option(
    "--players",
    type=click.IntRange(2, 4),
    metavar="2-4",
    help="Number of players: the last SEAT fills those left over.",
)
@click.option("--rotate/--no-rotate", default=True, show_default=True, help="Play every deal from every seat.")
@_options.number("--seed", default=0, show_default=True, help="The first deal.")
@_options.dealing
@click.option("--starts", metavar="FILE", help="Play the positions in this file, one to a line, in place of deals.")
@click.option("--round-robin", is_flag=True, help="A tournament of any number of SEATs, who all meet in pairs.")
@click.option("--gauntlet", is_flag=True, help="A tournament in which the first SEAT meets each of the others.")
@click.option(
    "--sprt",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Stop when a sequential test shows the first player to be ahead by ELO1, or by no more than ELO0.",
)
@click.option("--results", type=_FILE, help="Add each game to this file as it ends, and resume from it.")
@click.option("--csv", "csv_path", type=_FILE, help="Write a row for each seat of each game.")
@_options.workers
@_options.scheduler
@click.option("--in-process", is_flag=True, help="Call Python players in this process, as a debugger needs.")
@_options.json
def command(
    seats: tuple[str, ...],
    time: tuple[float, ...],
    names: tuple[str, ...],
    players: int | None,
    starts: str | None,
    sprt: tuple[float, float] | None,
    csv_path: Path | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play a match, and report points, fish margin and Elo by player and wins by seat.

    Three or four SEATs play in one game. With --round-robin or --gauntlet, any number meet in pairs and get ratings.

    \b
    A SEAT is one of:
      random, greedy
      engine, engine:level=3, engine:level=easy (or beginner)
      engine:time=0.05,threads=2, engine:nodes=10000
      bot.py:choose        a Python function from position to move
      "./program --flag"   reads `go MILLISECONDS POSITION`, answers `bestmove MOVE`
    """
    if options["round_robin"] or options["gauntlet"]:
        if players not in (None, 2):
            raise ArgumentError(f"a tournament's games have two players, but --players is {players}")
        players = None
    if players and players < len(seats):
        raise ArgumentError(f"{len(seats)} seats are named, but --players is {players}")
    inputs = [options["results"], starts, *(file for seat in seats for file in files_of(resolve(seat)))]

    def check_csv(games: float) -> None:
        if path := csv_path:
            check_output(path, ".csv .tsv", lambda old: _is_of_this_match(old, path, games), inputs=inputs)

    check_csv(math.inf)
    if starts is not None:
        options["starts"] = read_starts(starts)
    spare = (players or len(seats)) - len(seats)

    def filled(values: tuple[Any, ...]) -> tuple[Any, ...]:
        return values + values[-1:] * spare if len(values) == len(seats) else values

    latest: Match | None = None
    try:
        with ExitStack() as stack:
            # Players run in sessions of their own, so they are ended only if we get to do it.
            for number in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
                if signal.getsignal(number) == signal.SIG_DFL:  # nohup stays in force
                    stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
            executor = None if scheduler is None else stack.enter_context(connect(scheduler))
            show = stack.enter_context(match_bar(None))

            def keep(match: Match) -> None:
                nonlocal latest
                if latest is None:
                    check_csv(match.planned)
                show(latest := match)

            test = SequentialTest(*sprt) if sprt else None
            options |= {"time": filled(time), "names": filled(names) or None, "sprt": test, "executor": executor}
            match = play_match(filled(seats), progress=keep, **options)
    except KeyboardInterrupt:
        if latest and latest.games:
            try:
                check_csv(latest.games[-1].number)
            except ArgumentError:
                warn(f"{csv_path} has more games of this match, so it is left alone")
                csv_path = None
            _report(latest, csv_path, as_json)
        if options["results"]:
            warn("interrupted: the same command resumes the match")
        raise
    _report(match, csv_path, as_json)


def _mark(headings: Iterable[str]) -> str:
    """The rows do not show all options, such as the time. This does, and it changes if a column is added."""
    options = sorted(item for item in click.get_current_context().params.items() if item[0] not in _SAME_MATCH)
    return f"m{zlib.crc32(ascii([*headings, *(item for item in options if item[1] is not None)]).encode()):08x}"


def _is_of_this_match(old: TextIO, path: Path, games: float) -> bool:
    rows = csv.DictReader(old, delimiter=DELIMITERS.get(suffix_of(path), ","))
    mark = _mark(rows.fieldnames or ())
    return {row["match"] == mark and None not in row and int(row["game"]) <= games for row in rows} == {True}


def _report(match: Match, csv_path: Path | None, as_json: bool) -> None:
    """The file is written first, since nobody may be reading what is printed."""
    try:
        if csv_path:
            mark = _mark([*(rows := match.rows())[0], "match"])
            write_csv(csv_path, [row | {"match": mark} for row in rows])
    finally:
        if as_json:
            echo_json(match.to_dict())
        else:
            click.echo(match)
