"""Playing a match from start to finish."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

from fishcore._game.deal import Setup
from fishcore._game.position import Position, unfinished
from fishcore._parallel.executors import check_executor
from fishcore._util.checks import (
    MAX_SEED,
    check_iterable,
    check_progress,
    checked_seed,
    number,
    true_or_false,
    whole_number,
)
from fishcore._util.cores import MAX_THREADS, usable_cores
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted, reworded
from fishcore._util.files import StrPath
from fishcore._util.progress import progress_bar
from fishcore.arena import _backends
from fishcore.arena._game import Game
from fishcore.arena._match import Match
from fishcore.arena._player_specs import Player, enter, resolve
from fishcore.arena._results import open_results
from fishcore.arena._scale import anchors
from fishcore.arena._schedule import Schedule
from fishcore.arena._sources import digests
from fishcore.arena._sprt import Judge, SequentialTest
from fishcore.arena._tournament import Tournament

DEFAULT_TIME = 0.1
DEFAULT_GAMES = 100
DEFAULT_GAMES_WITH_TEST = 20_000
_MAX_GAMES = 10**7
_MAX_STARTS = 10**5
_MAX_PLAYERS = 256
_MAX_SECONDS = 10**6  # the longest that every platform can wait for, with room for a timeout


def play_match(
    players: Sequence[Player],
    *,
    games: int | None = None,
    time: float | Sequence[float] = DEFAULT_TIME,
    timeout: float | None = None,
    names: Sequence[str] | None = None,
    rotate: bool = True,
    seed: int = 0,
    rules: str = "classic",
    even: bool = False,
    first_row: int = 8,
    size: tuple[int, int] | str | None = None,
    penguins: int | None = None,
    holes: int = 0,
    mix: Sequence[int] | None = None,
    starts: Iterable[Position | str] | None = None,
    round_robin: bool = False,
    gauntlet: bool = False,
    sprt: SequentialTest | None = None,
    results: StrPath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    in_process: bool = False,
    progress: Callable[[Match], object] | bool | None = None,
) -> Match:
    """Play a match between two to four players, each a function, a `Program` or a seat as the command line spells it.

    The deals have the seeds from `seed` up, and with `rotate` each is played from every seat. `games` is rounded up to
    whole deals; left out, it is 100, or 20,000 if `sprt` can stop the match sooner. `time` is seconds for a move,
    for all or for each player. A player who has not answered after `timeout` seconds forfeits; left out, that is two
    seconds more than twice its time.

    `starts` are positions to play in place of deals: each once from every seat, unless `games` asks for more or fewer.

    With `round_robin`, any number of players meet two at a time, and with `gauntlet` the first meets each other one.
    `games` is then for each pair, and the result is a `Tournament`.

    Games are added to the file `results` as they finish, and those already in it are not played again. `workers` games
    are played at once, by default enough to use every core, or they go to `executor`. With `in_process`, functions
    are called here, one game at a time and with no timeout, and their exceptions get through.

    `progress` is given the match so far, at the start and after each game. Left out, it is a bar if standard error is
    a terminal; True shows the bar anywhere, and False nowhere.
    """
    players = _listed("players", players)
    tournament = _tournament(len(players), round_robin, gauntlet)
    if not isinstance(sprt, SequentialTest | None):
        raise WrongTypeError(f"sprt must be a SequentialTest, not {quoted(sprt)}")
    if tournament and sprt:
        raise ArgumentError(f"a sequential test compares the players of one match, so a {tournament} takes none")
    check_executor(executor)
    check_progress(None if isinstance(progress, bool) else progress)
    if workers is not None:
        workers = whole_number("workers", workers, 1, MAX_THREADS)
    if in_process and (executor or (workers or 1) > 1):
        raise ArgumentError("an in-process match plays one game at a time, here: it takes no workers or executor")
    setup = Setup(2 if tournament else len(players), rules, even, first_row, size, penguins, holes, mix).checked()
    setup.deal(0)  # refuses what cannot be dealt
    openings = () if starts is None else _checked_starts(starts, setup)
    schedule = Schedule(len(players), setup, true_or_false("rotate", rotate), checked_seed(seed), openings, tournament)
    planned = _planned(games, schedule, sprt)
    times = _checked_times(time, len(players))
    timeout = None if timeout is None else number("timeout", timeout, 0, _MAX_SECONDS)
    names = _checked_names(names, len(players))
    entrants = enter(players, names, times, timeout, in_process=in_process, on_executor=bool(executor))
    names, times = [entrant.name for entrant in entrants], [entrant.time for entrant in entrants]
    match = (Tournament if tournament else Match)(
        tuple(names),
        planned,
        sprt,
        _starts=openings,
        _anchors=anchors({entrant.name: entrant.rating for entrant in entrants}, schedule),
        _times=tuple((entrant.name, entrant.time) for entrant in entrants if entrant.is_timed),
    )
    judge = Judge(sprt, setup.players, schedule.games_per_deal) if sprt else None

    def is_decided_by(*finished: Game) -> bool:
        """Adds the games to the match and reports it. True if it needs no more."""
        nonlocal match
        for game in finished:
            if judge:
                judge.add(game.number, game.points[game.names.index(names[0])], game._course)
        report(match := replace(match, _games=match._games + finished, verdict=judge.verdict if judge else None))
        return len(match._games) == planned or bool(judge and judge.verdict.passed is not None)

    with ExitStack() as stack:
        earlier: list[Game] = []
        store = None
        if results is not None:
            settings = {"players": [entrant.identity for entrant in entrants], "names": names, "time": times}
            sources = digests(dict(zip(names, map(resolve, players), strict=True)), with_data=not in_process)
            earlier, store = stack.enter_context(open_results(results, settings, sources, schedule))
        report = progress if callable(progress) else stack.enter_context(match_bar(progress))
        played = {game.number: game for game in earlier if game.number <= planned}
        match.resumed = len(played)
        if is_decided_by(*played.values()):
            return match
        pairings = (schedule.pairing(n) for n in range(1, planned + 1) if n not in played)
        if executor:
            finishing = _backends.on_executor(entrants, pairings, executor, workers)
        elif in_process:
            finishing = _backends.on_this_thread(entrants, pairings)
        else:
            workers = workers or max(1, usable_cores() // max(entrant.threads for entrant in entrants))
            finishing = _backends.on_local_cores(entrants, pairings, min(workers, planned - len(played)))
        for game in stack.enter_context(closing(finishing)):
            if store:
                store(game)
            if is_decided_by(game):
                break
    return match


@contextmanager
def match_bar(wanted: bool | None) -> Iterator[Callable[[Match], None]]:
    """With None, the bar is shown only on a terminal."""
    with progress_bar(bool(sys.stderr and sys.stderr.isatty()) if wanted is None else wanted) as show:
        yield lambda match: show(len(match._games), match.planned, match._news)


def _tournament(players: int, round_robin: bool, gauntlet: bool) -> str | None:
    if true_or_false("round_robin", round_robin) & true_or_false("gauntlet", gauntlet):
        raise ArgumentError("a tournament is a round robin or a gauntlet, not both")
    kind = "round robin" if round_robin else "gauntlet" if gauntlet else None
    if kind and not 2 <= players <= _MAX_PLAYERS:
        raise ArgumentError(f"a {kind} needs 2 to {_MAX_PLAYERS} players, not {players}")
    if not kind and not 2 <= players <= 4:
        hint = "; more can meet in pairs, in a round robin or a gauntlet" if players > 4 else ""
        raise ArgumentError(f"a match needs two to four players, not {players}{hint}")
    return kind


def _checked_starts(starts: Iterable[Position | str], setup: Setup) -> tuple[Position, ...]:
    if setup._replace(rules="classic") != Setup(setup.players):
        raise ArgumentError("starts take the place of deals, so of the options of a deal only rules applies")
    positions = []
    for index, start in enumerate(_listed("starts", starts), 1):
        with reworded(f"start {index}"):
            if (position := unfinished(start, "nothing to play")).players != setup.players:
                raise ArgumentError(f"it has {position.players} players, but these games have {setup.players}")
            if setup.rules not in ("classic", position.rules):
                raise ArgumentError(f"it has the {position.rules} rules, not those of {setup.rules}")
        positions.append(position)
    if not 1 <= len(positions) <= _MAX_STARTS:
        raise ArgumentError(f"starts must have 1 to {_MAX_STARTS:,} positions")
    return tuple(positions)


def _planned(games: int | None, schedule: Schedule, test: SequentialTest | None) -> int:
    if games is None:
        usual = DEFAULT_GAMES_WITH_TEST if test else DEFAULT_GAMES
        games = len(schedule.starts) * schedule.games_per_table or usual
    deals = -(-whole_number("games", games, 1, _MAX_GAMES) // schedule.games_per_table)
    if games * len(schedule.tables) > _MAX_GAMES:
        raise ArgumentError(f"{games:,} games for each of {len(schedule.tables):,} pairs are more than {_MAX_GAMES:,}")
    if schedule.seed + deals - 1 > MAX_SEED:
        raise ArgumentError(f"seed is too large: {deals:,} deals need as many seeds, and the last is {MAX_SEED:,}")
    return deals * schedule.games_per_deal


def _checked_times(time: float | Sequence[float], players: int) -> list[float]:
    times = list(time) if isinstance(time, Iterable) and not isinstance(time, str) else [time]
    if len(times) not in (1, players):
        raise ArgumentError(f"give one time for all {players} players or one for each, not {len(times)}")
    return [number("time", seconds, 0, _MAX_SECONDS) for seconds in times] * (players // len(times))


def _checked_names(names: Sequence[str] | None, players: int) -> list[str] | None:
    if names is None:
        return None
    names = _listed("names", names)
    if len(names) != players or not all(isinstance(name, str) and 0 < len(name) <= 200 for name in names):
        raise ArgumentError(f"give a name of 1 to 200 characters for each of {players} players, not {quoted(names)}")
    return names


def _listed(name: str, values: Iterable[Any]) -> list[Any]:
    """An endless iterable is cut where it has too many for any use."""
    check_iterable(name, None if isinstance(values, dict | set) else values, f"{name} in order")
    return list(islice(values, _MAX_STARTS + 1))
