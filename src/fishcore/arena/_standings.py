"""The statistics of a player, a seat or any other choice of a match's rows."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from fishcore.arena._statistics import Estimate, Groups, elo, mean, share

Row = dict[str, Any]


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

    @property
    def _tally(self) -> str:
        return f"{self.wins}-{self.draws}-{self.losses}"


def standing(name: str, rows: list[Row], seats: int) -> Standing:
    outcomes = Counter(row["outcome"] for row in rows)
    points = share(_by_deal(rows, lambda row: row["points"]))
    return Standing(
        name=name,
        wins=outcomes["win"],
        draws=outcomes["draw"],
        losses=outcomes["loss"],
        forfeits=sum(row["forfeit"] is not None for row in rows),
        points=math.fsum(row["points"] for row in rows),
        share=points,
        win_rate=share(_by_deal(rows, lambda row: row["outcome"] == "win")),
        margin=mean(_by_deal(rows, lambda row: row["margin_fish"])),
        elo=_lead(points, len({(row["deal"], row["seat"], row["player"], row.get("rival")) for row in rows}), seats),
    )


def _lead(points: Estimate, games: int, seats: int) -> Estimate:
    """A clean sweep makes the lead and one end of its interval infinite. Those two then come from the ratings' fit."""
    lead = Estimate(*(elo(bound, seats) for bound in points))
    if not math.isinf(lead.value):
        return lead
    from fishcore.arena._ratings import fit_points  # here, because every bot's process would load NumPy

    fitted, _ = fit_points([[0, points.value * games], [(1 - points.value) * games, 0]], {1: elo(0.5, seats)})
    return Estimate(*(own if math.isfinite(own) else other for own, other in zip(lead, fitted, strict=True)))


def grouped(rows: Iterable[Row], column: str) -> defaultdict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _by_deal(rows: list[Row], value: Callable[[Row], float | None]) -> Groups:
    return [[each for each in map(value, deal) if each is not None] for deal in grouped(rows, "deal").values()]


def interval_text(estimate: Estimate, style: str) -> str:
    if math.isnan(estimate.value):
        return "-"
    value, low, high = (format(round(number, 9) + 0.0, style) for number in estimate)  # no "-0"
    return f"{value} [{low.rstrip('%')}, {high.rstrip('%')}]" if math.isfinite(estimate.low) else value
