"""Many reviews in one summary: each player by phase of the game, and the worst positions."""

from collections import Counter, defaultdict
from heapq import nlargest
from typing import Any

from fishcore._records.game import seat_label
from fishcore._review.findings import Findings, moves_by_player
from fishcore._review.performance import COLUMNS, Tally
from fishcore._review.reviewed_move import PHASES, ReviewedMove, gravity
from fishcore._util.files import printable
from fishcore._util.text import count, table

_WORST = 3
_WHOLE_GAME = "whole game"


class Overview:
    """It keeps only sums and a few moves, so that its size does not grow with the number of games.

    Players are told apart by name, and by seat where a game names nobody.
    """

    def __init__(self) -> None:
        self.games = 0
        self._played: Counter[str] = Counter()
        self._won: Counter[str] = Counter()
        self._tallies: defaultdict[str, defaultdict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
        self._worst: defaultdict[str, list[tuple[int, str, ReviewedMove]]] = defaultdict(list)

    def add(self, review: Findings, place: str) -> None:
        """`place` says where the game is, such as "match.jsonl, game 7"."""
        self.games += 1
        for player, own in zip(review.players, moves_by_player(review).values(), strict=True):
            name = seat_label(player.player, player.name)
            self._played[name] += 1
            self._won[name] += review.record.winners == (player.player,) and player.name in review.record.names
            self._tallies[name][_WHOLE_GAME].add(own)
            for move in own:
                self._tallies[name][move.phase].add([move])
            worst = self._worst[name] + [(self.games, place, move) for move in player.worst]
            self._worst[name] = nlargest(_WORST, worst, key=lambda found: gravity(found[-1]))

    def rows(self) -> list[tuple[str, ...]]:
        """The table of phases, with its headings first."""
        rows: list[tuple[str, ...]] = [("Player", "Phase", *COLUMNS)]
        for name in self._played:
            for phase, tally in self._phases(name).items():
                rows.append((printable(name) if phase == _WHOLE_GAME else "", phase, *tally.cells()))
        return rows

    def results(self) -> str:
        won = (f"{printable(name)} won {self._won[name]} of {played}" for name, played in self._played.items())
        return f"{count(self.games, 'game')}: {', '.join(won)}."

    def worst(self) -> dict[str, list[tuple[int, str, ReviewedMove]]]:
        """For each player who has a marked move, the worst ones with the number and the place of their games."""
        return {name: moves for name, moves in self._worst.items() if moves}

    def to_dict(self) -> dict[str, Any]:
        players = [
            {
                "name": name,
                "games": played,
                "wins": self._won[name],
                "phases": {
                    phase: {"moves": each.moves, **each.figures()} for phase, each in self._phases(name).items()
                },
                "worst": [{"place": place, **move.to_dict()} for _, place, move in self._worst[name]],
            }
            for name, played in self._played.items()
        ]
        return {"games": self.games, "players": players}

    def __str__(self) -> str:
        lines = [self.results(), "", table(*self.rows())]
        for name, moves in self.worst().items():
            lines += ["", f"The worst moves of {printable(name)}:"]
            for _, place, move in moves:
                lines += [f"  {place}, move {move.number}: {move}", f"    {solve_command(move)}"]
        return "\n".join(lines)

    def _phases(self, name: str) -> dict[str, Tally]:
        tallies = self._tallies[name]
        return {
            phase: tallies[phase] for phase in (_WHOLE_GAME, *PHASES) if tallies[phase].moves or phase == _WHOLE_GAME
        }


def solve_command(move: ReviewedMove) -> str:
    """Double quotes work in every shell, and a position's text has nothing that they would let through."""
    return f'fishcore solve "{move.position}"'
