"""What a player can do, and what everybody sees of it."""

import re
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from fishcore._util.errors import ArgumentError, NotationError, WrongTypeError, quoted
from fishcore.familie._tiles import Tile


@dataclass(frozen=True, repr=False)
class Action:
    """`flip 3` turns a tile over, `move 7` hides the predator on a vacant spot, and `take red 5` wins a fish back."""

    kind: str
    spot: int | None = None
    tile: Tile | None = None

    def __post_init__(self) -> None:
        if isinstance(self.spot, Integral) and not isinstance(self.spot, int):
            object.__setattr__(self, "spot", int(self.spot))  # NumPy's, as a learning agent gives
        on_spot = self.kind in ("flip", "move") and type(self.spot) is int and self.tile is None
        if not (on_spot or (self.kind == "take" and self.spot is None and isinstance(self.tile, Tile))):
            raise ArgumentError(
                f"an action is 'flip' or 'move' with a spot, or 'take' with a tile, not {quoted(self.kind)} "
                f"with spot {quoted(self.spot)} and tile {quoted(self.tile)}"
            )

    @staticmethod
    def parse(text: str) -> "Action":
        if not isinstance(text, str):
            raise WrongTypeError(f"an action is an Action or its text, such as 'flip 3', not {quoted(text)}")
        kind, _, rest = " ".join(text.lower().split()).partition(" ")
        if kind == "take":
            return Action(kind, tile=Tile.parse(rest))
        if kind in ("flip", "move") and re.fullmatch(r"-?[0-9]{1,9}", rest):
            return Action(kind, int(rest))
        raise NotationError(f"{quoted(text)} is not an action such as 'flip 3', 'move 7' or 'take red 5'")

    def __str__(self) -> str:
        return f"{self.kind} {self.tile or self.spot}"

    def __repr__(self) -> str:
        return f"Action.parse({str(self)!r})"


class Event(NamedTuple):
    """An action that was played, with the tile that it turned over, moved or took."""

    player: int
    action: Action
    tile: Tile
