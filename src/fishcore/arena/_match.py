"""What a match has shown."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.position import Position
from fishcore._util.files import printable
from fishcore._util.plain import attributes
from fishcore._util.text import count, table
from fishcore.arena._game import Game
from fishcore.arena._sprt import SequentialTest, Verdict
from fishcore.arena._standings import Row, Standing, grouped, interval_text, standing
from fishcore.arena._statistics import Estimate

_FORFEITS_SHOWN = 5
_STARTS_SHOWN = 20
_LATE_FACTOR, _LATE_SECONDS = 1.5, 0.01  # a move is late past so many times its time, and so much more


@dataclass(eq=False, repr=False)
class Match:
    """The games finished so far and their statistics. `play_match` makes these; `print` one for a table."""

    _names: tuple[str, ...]
    planned: int
    _test: SequentialTest | None
    verdict: Verdict | None = None
    resumed: int = 0  # how many of the games were taken from a results file
    _games: tuple[Game, ...] = ()
    _starts: tuple[Position, ...] = ()
    _anchors: Mapping[str, int] | None = None  # the ratings that are held fixed
    _times: tuple[tuple[str, float], ...] = ()  # the seconds for a move of those who are to keep to a time

    @cached_property
    def games(self) -> tuple[Game, ...]:
        """In order of their numbers."""
        return tuple(sorted(self._games, key=lambda game: game.number))

    @cached_property
    def players(self) -> tuple[Standing, ...]:
        """In the order in which the players were given."""
        rows = grouped(self._rows, "player")
        return tuple(standing(name, rows[name], self._seats) for name in self._names)

    @cached_property
    def seats(self) -> tuple[Standing, ...]:
        """In turn order."""
        rows = grouped(self._rows, "seat")
        return tuple(standing(PLAYER_LETTERS[seat], rows[seat], self._seats) for seat in range(self._seats))

    @cached_property
    def starts(self) -> tuple[Standing, ...]:
        """For each position given as a start, how the seat to move there has fared. Its text is the name."""
        if not self._starts:
            return ()
        rows = grouped((row for row in self._rows if row["seat"] == self._starts[row["start"] - 1].turn), "start")
        return tuple(standing(str(start), rows[self._start_numbers[start]], self._seats) for start in self._starts)

    @cached_property
    def ratings(self) -> dict[str, Estimate]:
        """By name, on the fixed scale. Empty unless there are two players, of whom just one has a rating there."""
        if not (self._anchors and self.games):
            return {}
        ((anchor, rating),) = self._anchors.items()
        return {
            player.name: Estimate(*(rating + (0.0 if player.name == anchor else lead) for lead in player.elo))
            for player in self.players
        }

    def rows(self) -> list[Row]:
        """One flat row for each seat of each game, ready for a data frame."""
        return [row | self._more_columns(game, row["seat"]) for game in self.games for row in game.rows()]

    def to_dict(self) -> dict[str, Any]:
        """The statistics and the rows as plain JSON values. An infinite or unknown number is None."""
        counts = {"games": len(self.games), "repeated": self._repeated, "late": self._late}
        found = attributes(self, "planned", "resumed", "players", "seats", "starts", "ratings")
        sprt = asdict(self._test) | self.verdict._asdict() if self._test and self.verdict else None
        return counts | found | {"rows": self.rows(), "sprt": sprt}

    def __str__(self) -> str:
        games = len(self.games)
        played = count(games, "game") if games == self.planned else f"{games} of {self.planned} games"
        if not games:
            return played
        boards = count(len({game.deal for game in self.games}), "deal")
        if self._starts:
            boards = count(len({game.start for game in self.games}), "start")
        title = f"{played} on {boards}, with 95% confidence intervals"
        seats = _win_table("seat", {seat.name: seat for seat in self.seats})
        parts = [title, self._player_table(), seats, self._start_table(), self._remarks()]
        return "\n\n".join(filter(None, [*parts, self._scale(), self._conclusion()]))

    __repr__ = __str__

    @property
    def _seats(self) -> int:
        return len(self._names)

    @cached_property
    def _rows(self) -> list[Row]:
        """Where the same players repeat a deal's games, those get the first one's seed: they are no new evidence."""
        deals = defaultdict(list)
        for game in self.games:
            deals[game.deal, frozenset(game.names)].append(game)
        first: dict[Hashable, int] = {}
        seeds: dict[int, int] = {}
        for (seed, _), games in deals.items():
            seed = first.setdefault(tuple(game._course for game in games), seed)
            seeds |= {game.number: seed for game in games}
        return [row | {"deal": seeds[row["game"]]} for row in self.rows()]

    @property
    def _repeated(self) -> int:
        return len(self.games) - len({game._course for game in self.games})

    @property
    def _late(self) -> dict[str, dict[str, float]]:
        """By name: the time for a move, the games in which one took much longer, and the slowest."""
        rows, late = grouped(self._rows, "player"), {}
        for name, time in self._times:
            if slow := [row["slowest"] for row in rows[name] if row["slowest"] > _LATE_FACTOR * time + _LATE_SECONDS]:
                late[name] = {"time": time, "games": len(slow), "slowest": max(slow)}
        return late

    @cached_property
    def _start_numbers(self) -> dict[Position, int]:
        """A position that is given twice has its first number."""
        return dict(reversed([(start, number) for number, start in enumerate(self._starts, 1)]))

    def _more_columns(self, game: Game, seat: int) -> Row:
        return {"start": self._start_numbers[game.start]} if self._starts else {}

    def _player_table(self) -> str:
        return table(
            ["player", "W-D-L", "points", "share", "fish margin", "Elo"],
            *(
                [
                    printable(player.name),
                    player._tally,
                    f"{player.points:.1f}",
                    interval_text(player.share, ".1%"),
                    interval_text(player.margin, "+.1f"),
                    interval_text(player.elo, "+.0f"),
                ]
                for player in self.players
            ),
        )

    def _start_table(self) -> str:
        if not 0 < len(self._starts) <= _STARTS_SHOWN:
            return ""
        labels = (f"{number}, {PLAYER_LETTERS[start.turn]}" for number, start in enumerate(self._starts, 1))
        return _win_table("start, to move", dict(zip(labels, self.starts, strict=True)))

    def _scale(self) -> str:
        if not (self._anchors and self.ratings):
            return ""
        ((anchor, fixed),) = self._anchors.items()
        ((name, rating),) = ((name, rating) for name, rating in self.ratings.items() if name != anchor)
        return printable(
            f"Rating of {name}: {interval_text(rating, '.0f')}, on the fixed scale where {anchor} has {fixed}"
        )

    def _remarks(self) -> str:
        rows = [row for row in self._rows if row["forfeit"]]
        lines = [f"{row['player']} forfeited game {row['game']}: {row['forfeit']}" for row in rows[:_FORFEITS_SHOWN]]
        if len(rows) > len(lines):
            lines.append(f"and {count(len(rows) - len(lines), 'more forfeit')}")
        for name, late in self._late.items():
            time, games, slowest = late.values()
            lines.append(
                f"{name} overran its {time:g} s a move in {count(int(games), 'game')}, taking up to {slowest:g} s"
            )
        if self._repeated:
            lines.append(f"Games that repeat another move for move, and so are no new evidence: {self._repeated}")
        if self.resumed:
            lines.append(f"Games taken from the results file, and not played now: {self.resumed}")
        return "\n".join(map(printable, lines))

    def _news(self) -> str:
        """For a progress bar."""
        first, forfeits = self.players[0], sum(player.forfeits for player in self.players)
        news = [f"{printable(first.name[:24])} {first.share.value:.1%}", self.verdict and f"LLR {self.verdict.llr:.2f}"]
        return ", ".join(filter(None, [*news, f"{forfeits} forfeited" if forfeits else ""])) if self.games else ""

    def _conclusion(self) -> str:
        if not (self._test and self.verdict):
            return ""
        passed, llr, lower, upper, games = self.verdict
        state = {True: "passed", False: "failed", None: "undecided"}[passed]
        return (
            f"Sequential test of {printable(self._names[0])}, {self._test.elo1:+g} Elo against {self._test.elo0:+g}:"
            f" {state} after {count(games, 'game')} (LLR {llr:.2f}, bounds {lower:.2f} and {upper:.2f})"
        )


def _win_table(heading: str, standings: Mapping[str, Standing]) -> str:
    return table(
        [heading, "W-D-L", "wins", "fish margin"],
        *(
            [label, each._tally, interval_text(each.win_rate, ".1%"), interval_text(each.margin, "+.1f")]
            for label, each in standings.items()
        ),
    )
