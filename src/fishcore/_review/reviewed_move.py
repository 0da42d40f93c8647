"""One move of a reviewed game."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fishcore._explain.effects import contested_floes
from fishcore._explain.explaining import Explanation, cost_sentence, explained
from fishcore._explain.losses import LEVEL, Loss, Mark
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._game.scores import Margin

PHASES = ("placing", "middle game", "endgame", "collecting")
_ENDGAME_FLOES = 24


@dataclass(frozen=True)
class ReviewedMove:
    """One move beside the best one. The margins are those of the player who moved."""

    number: int  # from 1
    position: Position  # before the move
    move: Move
    best: Move  # `move` itself if nothing was better
    margin: Margin  # after `move`
    best_margin: Margin  # after `best`
    exact: bool  # both margins are proven, and so is the loss
    _lost_chance: float | None = field(default=None, repr=False, compare=False)
    _line: tuple[Move, ...] = field(default=(), repr=False, compare=False)  # `move`, and the answer to it

    @property
    def player(self) -> int:
        return self.position.turn

    @property
    def loss(self) -> Margin:
        """What the move gave away. It is never below zero."""
        return self.best_margin - self.margin

    @property
    def lost_chance(self) -> float:
        """How much the move lowered the player's chance, from 0 to 1."""
        if self._lost_chance is not None:
            return self._lost_chance
        best, played = ((margin > LEVEL) + (margin >= LEVEL) for margin in (self.best_margin, self.margin))
        return (best - played) / 2 if self.exact else 0.0

    @property
    def mark(self) -> Mark | None:
        """Whether the move was an "inaccuracy", a "mistake" or a "blunder"."""
        return self._loss.mark

    @property
    def phase(self) -> str:
        """Of the game: "placing", "middle game", "endgame" or, once no ice is contested, "collecting"."""
        if any(self.position.in_hand):
            return "placing"
        contested = contested_floes(self.position)
        return "middle game" if contested > _ENDGAME_FLOES else "endgame" if contested else "collecting"

    @cached_property
    def why(self) -> Explanation:
        """What the best move does and, if another was played, what that cost."""
        if not self.loss:
            return explained(self.position, self.best, cost=self._loss)
        line = self._line or (self.move,)
        verdict = cost_sentence(self.position, str(self.move), line, self._loss, self.best_margin)
        return explained(self.position, self.best, verdict, self.move, self._loss, line)

    @property
    def _loss(self) -> Loss:
        return Loss(self.loss, self.lost_chance, self.exact)

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "player": self.player,
            "position": str(self.position),
            "move": str(self.move),
            "best": str(self.best),
            "margin": self.margin._asdict(),
            "best_margin": self.best_margin._asdict(),
            "loss": self.loss._asdict(),
            "exact": self.exact,
            "lost_chance": self.lost_chance,
            "mark": self.mark,
            "phase": self.phase,
            "why": str(self.why) if self.mark else None,
        }


def gravity(move: ReviewedMove) -> tuple[int, Margin, float]:
    """Sorts by the mark, and within one mark by the fish lost."""
    return (None, "inaccuracy", "mistake", "blunder").index(move.mark), move.loss, move.lost_chance
