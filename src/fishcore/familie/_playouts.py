"""Series of games between computer players, and the chances that they show."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from fishcore._util.checks import whole_number
from fishcore._util.intervals import wilson
from fishcore.familie import _native
from fishcore.familie._computer import native_computer

_MOST_GAMES = 10**8
_BATCH = 500  # the core plays so many without the GIL; Ctrl-C gets through between batches


class Odds(NamedTuple):
    """A sampled chance of winning, with its 95% Wilson interval."""

    chance: float
    low: float
    high: float


class Series(NamedTuple):
    wins: tuple[Odds, ...]
    lengths: Counter[int]  # turns -> games


def checked_games(games: int) -> int:
    return whole_number("games", games, 1, _MOST_GAMES)


def play_series(
    table: _native.Table,
    recalls: tuple[float, ...],
    games: int,
    seed: int,
    *,
    action: int | None = None,
    on_batch: Callable[[int], None] = lambda games: None,
) -> Series:
    computers = [native_computer(recall) for recall in recalls]
    wins = [0] * len(recalls)
    lengths: Counter[int] = Counter()
    for begin in range(0, games, _BATCH):
        end = min(begin + _BATCH, games)
        batch_wins, batch_lengths = table.play_out(action, computers, seed, begin, end)
        wins = [total + won for total, won in zip(wins, batch_wins, strict=False)]
        lengths.update(batch_lengths)
        on_batch(end - begin)
    return Series(tuple(odds(won, games) for won in wins), lengths)


def odds(wins: int, games: int) -> Odds:
    return Odds(*wilson(wins / games, games))
