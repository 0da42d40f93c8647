"""How well someone played, in one game or in many."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any

from fishcore._explain.verdicts import MARKS
from fishcore._review.reviewed_move import ReviewedMove, gravity

COLUMNS = ("Moves", "Accuracy", "Average loss", "Inaccuracies", "Mistakes", "Blunders")
_WORST = 3
_BLUNDERS_ACCURACY = 0.25  # of the least loss that is a blunder


@dataclass(frozen=True)
class ReviewedPlayer:
    """One player's part of a review. Moves that were forced do not count towards the averages."""

    player: int
    name: str
    accuracy: float  # from 0 to 100, which is play that lost nothing
    average_loss: float  # in fish a move
    inaccuracies: int
    mistakes: int
    blunders: int
    worst: tuple[ReviewedMove, ...]  # up to three marked moves, the worst first

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"worst": [move.number for move in self.worst]}


@dataclass
class Tally:
    """Sums over the moves in which there was a choice."""

    moves: int = 0
    accuracy: float = 0.0
    fish: float = 0.0
    marks: Counter[str | None] = field(default_factory=Counter)

    def add(self, moves: Iterable[ReviewedMove]) -> Tally:
        blunder_fish, blunder_chance = MARKS["blunder"]
        for move in moves:
            if len(move.position.legal_moves()) > 1:
                self.moves += 1
                blunders = max(move.lost_fish / blunder_fish, move.lost_chance / blunder_chance)
                self.accuracy += _BLUNDERS_ACCURACY ** (blunders * move.clear)
                self.fish += move.lost_fish * move.clear
                self.marks[move.mark] += 1
        return self

    def figures(self) -> dict[str, Any]:
        return {
            "accuracy": 100 * self.accuracy / self.moves if self.moves else 100.0,
            "average_loss": self.fish / max(1, self.moves),
            "inaccuracies": self.marks["inaccuracy"],
            "mistakes": self.marks["mistake"],
            "blunders": self.marks["blunder"],
        }

    def cells(self) -> tuple[str, ...]:
        """A row under COLUMNS."""
        accuracy, loss, *counts = self.figures().values()
        return str(self.moves), f"{accuracy:.0f}", f"{loss:.1f} fish", *map(str, counts)


def reviewed_player(player: int, name: str, own: list[ReviewedMove]) -> ReviewedPlayer:
    worst = nlargest(_WORST, (move for move in own if move.mark), key=gravity)
    return ReviewedPlayer(player, name, **Tally().add(own).figures(), worst=tuple(worst))
