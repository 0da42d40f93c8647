"""A parent's questions: how long a game lasts, what going first is worth, and which handicap is fair."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import Any, NamedTuple

from fishcore._util.checks import MAX_SEED, check_progress, seed_or_fresh
from fishcore._util.plain import attributes
from fishcore.familie._computer import Recall, checked_recalls
from fishcore.familie._playouts import Odds, Series, checked_games, play_series
from fishcore.familie._settings import USUAL_BABIES, Settings, checked_settings
from fishcore.familie._tiles import COLOURS, TileList

# A baby more or less can move a chance by as little as two points, so the best few handicaps get a closer look.
_ROUGH_GAMES = 3000
_CLOSE_GAMES = 25_000
_FINALISTS = 3


class Handicap(NamedTuple):
    """The babies for each seat that came nearest to even chances, and each seat's odds with them."""

    babies: tuple[int, ...]
    wins: tuple[Odds, ...]


@dataclass(frozen=True)
class Simulation:
    """What `simulate` found. A turn is one player's pair of flips."""

    games: int
    seed: int
    babies: tuple[int, ...]
    remove_predators: bool
    recall: tuple[float, ...]
    lengths: dict[int, int]  # turns -> games
    wins: tuple[Odds, ...]  # for each seat, when player 0 goes first
    going_last: Odds  # for player 0, when player 1 goes first
    handicap: Handicap | None  # None if all remember equally well

    @property
    def mean_turns(self) -> float:
        return sum(turns * games for turns, games in self.lengths.items()) / self.games

    def _turns_of(self, percent: int) -> int:
        """The length that this share of the games did not exceed."""
        totals = zip(self.lengths, accumulate(self.lengths.values()), strict=True)
        return next(turns for turns, games in totals if 100 * games >= percent * self.games)

    def to_dict(self) -> dict[str, Any]:
        turns = {
            "mean": self.mean_turns,
            "shortest": min(self.lengths),
            "p10": self._turns_of(10),
            "median": self._turns_of(50),
            "p90": self._turns_of(90),
            "longest": max(self.lengths),
        }
        given = attributes(self, "games", "seed", "babies", "remove_predators", "recall")
        odds = attributes(self, "wins", "going_last", "handicap") | {"going_first": self.wins[0]._asdict()}
        return {"players": len(self.babies), **given, "turns": turns, **odds}


def simulate(
    players: int = 2,
    *,
    games: int = 100_000,
    recall: Recall | Iterable[Recall] | None = None,
    babies: int | Iterable[int] = USUAL_BABIES,
    remove_predators: bool = False,
    tiles: TileList | None = None,
    seed: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Simulation:
    """Lets computer players play `games` games, and as many again with player 0 going last and with the handicap.

    `recall` is one for all or one for each seat: by default the last is an adult's and the others are children's.
    `progress` is told now and then how many games have been played in all. The other options are those of `Game`.
    """
    settings = checked_settings(players, babies, remove_predators, tiles)
    players = len(settings.babies)
    recalls = checked_recalls(["child"] * (players - 1) + ["adult"] if recall is None else recall, players)
    games, seed = checked_games(games), seed_or_fresh(seed)
    check_progress(progress)
    played = 0

    def count(batch: int) -> None:
        nonlocal played
        played += batch
        if progress:
            progress(played)

    def play(settings: Settings, games: int, *, first_player: int = 0, seed: int = seed) -> Series:
        return play_series(settings.table(first_player), recalls, games, seed, on_batch=count)

    def trial(babies: tuple[int, ...], games: int) -> tuple[Odds, ...]:
        # With other deals than the final count, which would else be flattered by the luck that picked its handicap.
        return play(settings._replace(babies=babies), games, seed=seed ^ MAX_SEED).wins

    usual = play(settings, games)
    going_last = play(settings, games, first_player=1).wins[0]
    handicap = None
    if len(set(recalls)) > 1:
        fairest = _fairest_babies(settings, recalls, trial)
        handicap = Handicap(fairest, play(settings._replace(babies=fairest), games).wins)
    lengths = dict(sorted(usual.lengths.items()))
    return Simulation(
        games, seed, settings.babies, settings.remove_predators, recalls, lengths, usual.wins, going_last, handicap
    )


def _fairest_babies(
    settings: Settings, recalls: tuple[float, ...], trial: Callable[[tuple[int, ...], int], tuple[Odds, ...]]
) -> tuple[int, ...]:
    """Asks a baby less of those who win least, until they are those who remember best. Equals keep equal needs."""
    seats = {recall: [seat for seat, each in enumerate(recalls) if each == recall] for recall in recalls}
    in_box = [sum(tile.babies for tile in settings.tiles if tile.colour == colour) for colour in COLOURS]
    most = {recall: min(in_box[seat] for seat in seats[recall]) for recall in seats}
    needs = {recall: min(max(settings.babies), most[recall]) for recall in seats}

    def chances_with(babies: tuple[int, ...], games: int) -> dict[float, float]:
        wins = trial(babies, games)
        return {recall: fmean(wins[seat].chance for seat in seats[recall]) for recall in seats}

    tried: dict[tuple[int, ...], dict[float, float]] = {}
    while (babies := tuple(needs[recall] for recall in recalls)) not in tried:
        chances = tried[babies] = chances_with(babies, _ROUGH_GAMES)
        behind, ahead = min(chances, key=chances.__getitem__), max(chances, key=chances.__getitem__)
        if behind == max(recalls):
            break
        if needs[behind] > 0:
            needs[behind] -= 1
        elif needs[ahead] < most[ahead]:
            needs[ahead] += 1
    finalists = sorted(tried, key=lambda babies: _gap(tried[babies]))[:_FINALISTS]
    return min(finalists, key=lambda babies: _gap(chances_with(babies, _CLOSE_GAMES)))


def _gap(chances: dict[float, float]) -> float:
    return max(chances.values()) - min(chances.values())
