"""The evaluation by itself: a guess at the result, with no search."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from fishcore import _core
from fishcore._engine.limits import DEFAULT_MEMORY, memory_bytes
from fishcore._game.cells import seat_of
from fishcore._game.layout import PENGUINS_EACH, RULES
from fishcore._game.moves import Move
from fishcore._game.position import Position, as_position
from fishcore._util.checks import one_of, whole_number
from fishcore._util.errors import ArgumentError, ImpossiblePositionError, reworded

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Evaluation(NamedTuple):
    """A player's expected final margin in `fish`, and their expected share of the game's point, from 0 to 1."""

    fish: float
    chance: float


def checked_player(position: Position, player: int | str | None, name: str = "player") -> int:
    return position.turn if player is None else seat_of(name, player, position.players)


def evaluate(position: Position | str, player: int | str | None = None) -> Evaluation:
    """Judge a position without a search, for `player` or the one to move. Everyone plays for themselves."""
    position = as_position(position)
    seat = checked_player(position, player)
    return Evaluation(*_core.Engine(memory_bytes(DEFAULT_MEMORY)).evaluate(position._state, seat))


def policy(position: Position | str) -> dict[Move, float]:
    """How likely the playing network finds each legal move to be the best, with no search. The likeliest is first."""
    position = as_position(position)
    chances = _core.Engine(memory_bytes(DEFAULT_MEMORY)).policy(position._state)
    return dict(sorted(zip(position.legal_moves(), chances, strict=True), key=lambda pair: -pair[1]))


def evaluate_arrays(
    fish: ArrayLike,
    penguins: ArrayLike,
    *,
    players: int = 2,
    turn: ArrayLike = 0,
    in_hand: ArrayLike | None = None,
    scores: ArrayLike = 0,
    rules: str = "classic",
    player: ArrayLike | None = None,
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """`evaluate` for n positions at once. Returns two arrays of length n: the fish and the chances.

    `fish` and `penguins` have the shape (n, 8, 8), and hold what `Position.to_arrays` gives. `turn` and `player` have
    the shape (n,), `in_hand` (n, players) and `scores` (n, players, 2), or any shape that broadcasts to that.
    """
    import numpy as np  # here, because it takes longer to load than all of fishcore

    players = whole_number("players", players, 2, 4)
    sc2023 = one_of("rules", rules, RULES) == "sc2023"
    boards = _numbers("fish", fish, None, 0, 4)
    if boards.shape[1:] != (8, 8):
        raise ArgumentError(f"fish must have the shape (n, 8, 8), not {boards.shape}")
    size = len(boards)
    owners = _numbers("penguins", penguins, boards.shape, -1, players - 1)
    if in_hand is None:  # as in a position's text, a board without penguins is a new game
        in_hand = np.where(boards.any((1, 2)) & (owners < 0).all((1, 2)), PENGUINS_EACH[players], 0)[:, None]
    columns = [
        boards.reshape(size, 64),
        owners.reshape(size, 64),
        _numbers("turn", turn, (size,), 0, players - 1)[:, None],
        np.full((size, 1), -1) if player is None else _numbers("player", player, (size,), 0, players - 1)[:, None],
        _numbers("in_hand", in_hand, (size, players), 0, 4),
        _numbers("scores", scores, (size, players, 2), 0, 256).reshape(size, 2 * players),
    ]
    rows = np.concatenate(columns, axis=1, dtype=np.int16, casting="unsafe")
    with reworded(kind=ImpossiblePositionError):
        margins, chances = _core.Engine(memory_bytes(DEFAULT_MEMORY)).evaluate_rows(rows, players, sc2023)
    return margins, chances


def _numbers(name: str, given: ArrayLike, shape: tuple[int, ...] | None, least: int, most: int) -> NDArray[Any]:
    import numpy as np

    given = seat_of(name, given, most + 1) if name in ("turn", "player") and isinstance(given, str) else given
    try:
        array = np.asarray(given)
        whole = array.dtype.kind in "iu" or (array.dtype.kind == "f" and bool((array == array.round()).all()))
        shaped = array if shape is None else np.broadcast_to(array, shape)
    except ValueError:
        raise ArgumentError(f"{name} must have the shape {shape or '(n, 8, 8)'}") from None
    if not whole or (array.size and not least <= array.min() <= array.max() <= most):
        raise ArgumentError(f"{name} must hold whole numbers from {least} to {most}")
    return shaped
