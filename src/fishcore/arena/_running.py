"""Playing a match from start to finish."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any

from fishcore._game.deal import Setup
from fishcore._game.position import Position, state_of
from fishcore._util.checks import MAX_SEED, checked_seed, number, whole_number
from fishcore._util.cores import MAX_THREADS, usable_cores
from fishcore._util.errors import ArgumentError, FishcoreError, WrongTypeError, quoted
from fishcore._util.files import StrPath
from fishcore.arena import _backends
from fishcore.arena._game import Game, Pairing
from fishcore.arena._match import Match
from fishcore.arena._player_specs import Entrant, Player, enter
from fishcore.arena._progress import progress_bar
from fishcore.arena._results import open_results
from fishcore.arena._scale import anchors
from fishcore.arena._schedule import Schedule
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
    size: tuple[int, int] | None = None,
    penguins: int | None = None,
    holes: int = 0,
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
    players = _each("players", players)
    tournament = _tournament(len(players), round_robin, gauntlet)
    if tournament and sprt:
        raise ArgumentError(f"a sequential test compares the players of one match, so a {tournament} takes none")
    _require("sprt", sprt, isinstance(sprt, SequentialTest | None), "a SequentialTest")
    _require("executor", executor, isinstance(executor, Executor | None), "an Executor, as Dask's get_executor() is")
    _require("progress", progress, callable(progress) or progress in (None, True, False), "a function, True or False")
    _require("rotate", rotate, rotate in (True, False), "True or False")
    if workers is not None:
        workers = whole_number("workers", workers, 1, MAX_THREADS)
    if in_process and (executor or (workers or 1) > 1):
        raise ArgumentError("an in-process match plays one game at a time, here: it takes no workers or executor")
    setup = Setup(2 if tournament else len(players), rules, even, first_row, size, penguins, holes).checked()
    setup.deal(0)  # refuses what cannot be dealt
    openings = () if starts is None else _checked_starts(starts, setup)
    schedule = Schedule(len(players), setup, bool(rotate), checked_seed(seed), openings, tournament)
    planned = _planned(games, schedule, sprt)
    times = _checked_times(time, len(players))
    timeout = None if timeout is None else number("timeout", timeout, 0, _MAX_SECONDS)
    entrants = enter(
        players, _checked_names(names, len(players)), times, timeout, in_process=in_process, on_executor=bool(executor)
    )
    tally = _Tally(entrants, planned, sprt, schedule)

    with ExitStack() as stack:
        file = None
        if results is not None:
            file = stack.enter_context(open_results(results, _settings(entrants, schedule), schedule))
            tally.add(game for game in file.games if game.number <= planned)
        report = progress if callable(progress) else stack.enter_context(progress_bar(progress))
        report(tally.match())
        if tally.is_finished:
            return tally.match()
        played = {game.number for game in tally.games}
        pairings: Iterable[Pairing] = (schedule.pairing(n) for n in range(1, planned + 1) if n not in played)
        if executor:
            finishing = _backends.on_executor(entrants, pairings, executor, workers)
        elif in_process:
            finishing = _backends.on_this_thread(entrants, pairings)
        else:
            workers = workers or max(1, usable_cores() // max(entrant.threads for entrant in entrants))
            finishing = _backends.on_local_cores(entrants, pairings, min(workers, planned - len(played)))
        for game in stack.enter_context(closing(finishing)):
            if file:
                file.add(game)
            tally.add([game])
            report(tally.match())
            if tally.is_finished:
                break
    return tally.match()


class _Tally:
    def __init__(
        self, entrants: Sequence[Entrant], planned: int, test: SequentialTest | None, schedule: Schedule
    ) -> None:
        self._names, self._planned, self._test = [entrant.name for entrant in entrants], planned, test
        self._kind, self._starts = Tournament if schedule.tournament else Match, schedule.starts
        self._anchors = anchors({entrant.name: entrant.rating for entrant in entrants}, schedule)
        self._judge = Judge(test, schedule.seats, schedule.games_per_deal) if test else None
        self.games: list[Game] = []

    @property
    def is_finished(self) -> bool:
        return len(self.games) == self._planned or (self._judge is not None and self._judge.verdict.passed is not None)

    def add(self, games: Iterable[Game]) -> None:
        for game in games:
            self.games.append(game)
            if self._judge:
                self._judge.add(game.number, game.points[game.names.index(self._names[0])])

    def match(self) -> Match:
        match = self._kind(
            self._names, self.games, self._planned, self._test, self._judge.verdict if self._judge else None
        )
        match._starts, match._anchors = self._starts, self._anchors
        return match


def _settings(entrants: Sequence[Entrant], schedule: Schedule) -> dict[str, Any]:
    """What two runs must share for their games to belong to one match."""
    return {
        "players": [entrant.identity for entrant in entrants],
        "names": [entrant.name for entrant in entrants],
        "time": [entrant.time for entrant in entrants],
        **schedule.settings(),
    }


def _tournament(players: int, round_robin: bool, gauntlet: bool) -> str | None:
    _require("round_robin", round_robin, round_robin in (True, False), "True or False")
    _require("gauntlet", gauntlet, gauntlet in (True, False), "True or False")
    if round_robin and gauntlet:
        raise ArgumentError("a tournament is a round robin or a gauntlet, not both")
    kind = "round robin" if round_robin else "gauntlet" if gauntlet else None
    if kind and not 2 <= players <= _MAX_PLAYERS:
        raise ArgumentError(f"a {kind} needs 2 to {_MAX_PLAYERS} players, not {players}")
    if not kind and not 2 <= players <= 4:
        hint = "; more can meet in pairs, in a round robin or a gauntlet" if players > 4 else ""
        raise ArgumentError(f"a match needs two to four players, not {players}{hint}")
    return kind


def _checked_starts(starts: Iterable[Position | str], setup: Setup) -> tuple[Position, ...]:
    _require("starts", starts, isinstance(starts, Iterable) and not isinstance(starts, str | bytes | set), "a list")
    if setup._replace(rules="classic") != Setup(setup.players):
        raise ArgumentError("starts take the place of deals, so even, first_row, size, penguins and holes do not apply")
    positions = []
    for index, start in enumerate(islice(starts, _MAX_STARTS + 1), 1):
        try:
            position = Position.parse(start) if isinstance(start, str) else start
            if state_of(position).players != setup.players:
                raise ArgumentError(f"it has {position.players} players, but these games have {setup.players}")
            if position.is_over:
                raise ArgumentError("the game is over, so there is nothing to play")
            if setup.rules not in ("classic", position.rules):
                raise ArgumentError(f"it has the {position.rules} rules, not those of {setup.rules}")
        except FishcoreError as error:
            raise type(error)(f"start {index}: {error}") from None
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
    names = _each("names", names)
    if len(names) != players or not all(isinstance(name, str) and 0 < len(name) <= 200 for name in names):
        raise ArgumentError(f"give a name of 1 to 200 characters for each of {players} players, not {quoted(names)}")
    return names


def _each(name: str, values: Iterable[Any]) -> list[Any]:
    _require(name, values, isinstance(values, Iterable) and not isinstance(values, str | dict | set), "a list")
    return list(values)


def _require(name: str, value: object, holds: bool, kind: str) -> None:
    if not holds:
        raise WrongTypeError(f"{name} must be {kind}, not {quoted(value)}")
