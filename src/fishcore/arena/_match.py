"""What a match has shown."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from fishcore._util.files import printable
from fishcore._util.text import count, table
from fishcore.arena._game import Game
from fishcore.arena._sprt import SequentialTest, Verdict
from fishcore.arena._statistics import Estimate, Groups, elo, mean, share

Row = dict[str, Any]

_FORFEITS_SHOWN = 5


@dataclass(frozen=True)
class Standing:
    """The results of one player, or of one seat whoever sat in it.

    A game is worth one point, which a draw divides. `share` is points a game, `margin` is fish ahead of the best rival
    in the games that were played out, and `elo` is the lead over the rivals.
    """

    name: str
    wins: int
    draws: int
    losses: int
    forfeits: int
    points: float
    share: Estimate
    win_rate: Estimate
    margin: Estimate
    elo: Estimate


class Match:
    """The games finished so far and their statistics. `play_match` makes these; `print` one for a table."""

    def __init__(
        self,
        names: Iterable[str],
        games: Iterable[Game],
        planned: int,
        test: SequentialTest | None,
        verdict: Verdict | None,
    ) -> None:
        self._names, self._games, self._test = tuple(names), tuple(games), test
        self.planned = planned
        self.verdict = verdict

    @cached_property
    def games(self) -> tuple[Game, ...]:
        """In order of their numbers."""
        return tuple(sorted(self._games, key=lambda game: game.number))

    @cached_property
    def players(self) -> tuple[Standing, ...]:
        """In the order in which the players were given."""
        return tuple(self._standing(name, "player", name) for name in self._names)

    @cached_property
    def seats(self) -> tuple[Standing, ...]:
        """In turn order."""
        return tuple(self._standing("ABCD"[seat], "seat", seat) for seat in range(len(self._names)))

    def rows(self) -> list[Row]:
        """One flat row for each seat of each game, ready for a data frame."""
        return [row for game in self.games for row in game.rows()]

    def to_dict(self) -> dict[str, Any]:
        """The statistics and the rows as plain JSON values. An infinite or unknown number is None."""
        return {
            "games": len(self.games),
            "planned": self.planned,
            "players": [_plain(standing) for standing in self.players],
            "seats": [_plain(standing) for standing in self.seats],
            "rows": self.rows(),
            "sprt": asdict(self._test) | self.verdict._asdict() if self._test and self.verdict else None,
        }

    def __str__(self) -> str:
        games, deals = len(self.games), len({game.deal for game in self.games})
        played = count(games, "game") if games == self.planned else f"{games} of {self.planned} games"
        if not games:
            return played
        title = f"{played} on {count(deals, 'deal')}, with 95% confidence intervals"
        parts = [title, _player_table(self.players), _seat_table(self.seats), self._forfeits(), self._conclusion()]
        return "\n\n".join(filter(None, parts))

    __repr__ = __str__

    @cached_property
    def _rows(self) -> list[Row]:
        return self.rows()

    def _standing(self, name: str, column: str, value: object) -> Standing:
        rows = [row for row in self._rows if row[column] == value]
        outcomes = Counter(row["outcome"] for row in rows)
        points = share(_by_deal(rows, (row["points"] for row in rows)))
        return Standing(
            name=name,
            wins=outcomes["win"],
            draws=outcomes["draw"],
            losses=outcomes["loss"],
            forfeits=sum(row["forfeit"] is not None for row in rows),
            points=math.fsum(row["points"] for row in rows),
            share=points,
            win_rate=share(_by_deal(rows, (row["outcome"] == "win" for row in rows))),
            margin=mean(_by_deal(rows, (row["margin_fish"] for row in rows))),
            elo=Estimate(*(elo(bound, len(self._names)) for bound in points)),
        )

    def _forfeits(self) -> str:
        rows = [row for row in self._rows if row["forfeit"]]
        lines = [f"{row['player']} forfeited game {row['game']}: {row['forfeit']}" for row in rows[:_FORFEITS_SHOWN]]
        if len(rows) > len(lines):
            lines.append(f"and {count(len(rows) - len(lines), 'more forfeit')}")
        return "\n".join(map(printable, lines))

    def _conclusion(self) -> str:
        if not (self._test and self.verdict):
            return ""
        passed, llr, lower, upper, games = self.verdict
        state = {True: "passed", False: "failed", None: "undecided"}[passed]
        return (
            f"Sequential test of {printable(self._names[0])}, {self._test.elo1:+g} Elo against {self._test.elo0:+g}:"
            f" {state} after {count(games, 'game')} (LLR {llr:.2f}, bounds {lower:.2f} and {upper:.2f})"
        )


def _by_deal(rows: list[Row], values: Iterable[float | None]) -> Groups:
    groups = defaultdict(list)
    for row, value in zip(rows, values, strict=True):
        if value is not None:
            groups[row["deal"]].append(value)
    return list(groups.values())


def _plain(standing: Standing) -> dict[str, Any]:
    def numbers(estimate: Estimate) -> dict[str, float | None]:
        return {name: number if math.isfinite(number) else None for name, number in estimate._asdict().items()}

    return {name: numbers(value) if isinstance(value, Estimate) else value for name, value in vars(standing).items()}


def _player_table(players: Iterable[Standing]) -> str:
    return table(
        ["player", "W-D-L", "points", "share", "fish margin", "Elo"],
        *(
            [
                printable(player.name),
                f"{player.wins}-{player.draws}-{player.losses}",
                f"{player.points:.1f}",
                _interval(player.share, ".1%"),
                _interval(player.margin, "+.1f"),
                _interval(player.elo, "+.0f"),
            ]
            for player in players
        ),
    )


def _seat_table(seats: Iterable[Standing]) -> str:
    return table(
        ["seat", "W-D-L", "wins", "fish margin"],
        *(
            [
                seat.name,
                f"{seat.wins}-{seat.draws}-{seat.losses}",
                _interval(seat.win_rate, ".1%"),
                _interval(seat.margin, "+.1f"),
            ]
            for seat in seats
        ),
    )


def _interval(estimate: Estimate, style: str) -> str:
    if math.isnan(estimate.value):
        return "-"
    value, low, high = (format(round(number, 9) + 0.0, style) for number in estimate)  # no "-0"
    return f"{value} [{low.rstrip('%')}, {high.rstrip('%')}]"
