"""One move of a reviewed game."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from fishcore._explain.explaining import Explanation, explained, punished, weighed
from fishcore._explain.verdicts import Verdict
from fishcore._util.migrations import reviewed_move
from fishcore._util.plain import attributes

PHASES = ("placing", "middle game", "endgame", "collecting")
_ENDGAME_FLOES = 24


@dataclass(frozen=True)
class ReviewedMove(Verdict):
    """One move beside the best one. The margins are those of the player who moved."""

    number: int = field(kw_only=True)  # from 1
    _chances: dict[str, float] | None = field(default=None, kw_only=True, repr=False, compare=False)

    @property
    def player(self) -> int:
        return self.position.turn

    @property
    def phase(self) -> str:
        """Of the game: "placing", "middle game", "endgame" or, once no ice is contested, "collecting"."""
        if any(self.position.in_hand):
            return "placing"
        contested = self.position.contested_floes
        return "middle game" if contested > _ENDGAME_FLOES else "endgame" if contested else "collecting"

    @cached_property
    def why(self) -> Explanation:
        """What the best move does and, if another was played, what that cost."""
        other = None if self.best == self.move else self.move
        found = explained(
            self.position, self.best, f"{self}{punished(self)}" if other else "", self if self.clear else None
        )
        return replace(weighed(found, self, other), chances=self._chances)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(reviewed_move(state))

    def to_dict(self) -> dict[str, Any]:
        plain = attributes(self, "number", "player", "position", "move", "best", "margin", "best_margin", "loss")
        plain |= attributes(self, "exact", "lost_fish", "lost_chance", "clear", "mark", "decided", "phase")
        return plain | {"why": str(self.why) if self.mark else None}


def gravity(move: ReviewedMove) -> tuple[int, float, float]:
    """Sorts by the mark, and within one mark by the fish lost."""
    return (None, "inaccuracy", "mistake", "blunder").index(move.mark), move.lost_fish, move.lost_chance
