"""What a round robin or a gauntlet has shown."""

from functools import cached_property
from typing import Any

from fishcore._util.files import printable
from fishcore._util.plain import attributes
from fishcore._util.text import table
from fishcore.arena._game import Game
from fishcore.arena._match import Match
from fishcore.arena._standings import Row, Standing, grouped, interval_text, standing
from fishcore.arena._statistics import Estimate


class Tournament(Match):
    """A match in which any number of players meet two at a time."""

    @cached_property
    def ratings(self) -> dict[str, Estimate]:
        """Elo by name, from one fit to all the games: on the fixed scale if a rated player takes part, else about 0."""
        from fishcore.arena._ratings import fit_ratings  # here, because every bot's process would load NumPy

        return fit_ratings(self._names, self.games, self._anchors or {}) if self.games else {}

    @cached_property
    def cross_table(self) -> dict[str, dict[str, Standing]]:
        """`cross_table[name][rival]` is how a player has fared against each rival that it has met."""
        rows = grouped(self._rows, "player")
        return {
            name: {rival: standing(name, games, 2) for rival, games in grouped(rows[name], "rival").items()}
            for name in self._names
        }

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | attributes(self, "cross_table")

    @property
    def _seats(self) -> int:
        return 2

    def _more_columns(self, game: Game, seat: int) -> Row:
        return super()._more_columns(game, seat) | {"rival": game.names[1 - seat]}

    def _player_table(self) -> str:
        ranked = sorted(self.players, key=lambda player: -self.ratings[player.name].value)
        places = [str(place) for place in range(1, len(ranked) + 1)]
        ranking = [["", "player", "rating", "W-D-L", "points", "share", "fish margin"]]
        crossed = [["", "points against", *places]]
        for place, player in zip(places, ranked, strict=True):
            label, met = [place, printable(player.name)], self.cross_table[player.name]
            figures = f"{player.points:.1f}", interval_text(player.share, ".1%"), interval_text(player.margin, "+.1f")
            rating, fixed = self.ratings[player.name], player.name in (self._anchors or ())
            rated = f"{rating.value:.0f} (fixed)" if fixed else interval_text(rating, ".0f")
            ranking.append([*label, rated, player._tally, *figures])
            crossed.append(
                [*label, *(f"{met[rival.name].points:.1f}" if rival.name in met else "-" for rival in ranked)]
            )
        return f"{table(*ranking)}\n\n{table(*crossed)}"

    def _scale(self) -> str:
        if self._anchors:
            return "Ratings are Elo on the fixed scale, where random has 0."
        return "Ratings are Elo above the mean of these players."
