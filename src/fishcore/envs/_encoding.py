"""Moves as actions and positions as observations, one at a time. docs/environments.md has the layout."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fishcore._engine.evaluation import checked_player
from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS
from fishcore._game.moves import MOVES, Move, code_of
from fishcore._game.position import Position, as_position
from fishcore._util.checks import whole_number
from fishcore._util.errors import ArgumentError, IllegalMoveError, WrongTypeError, quoted
from fishcore.envs import _vector

_WAYS = (
    *(f"slide {way} to" for way in ("east", "south-east", "south-west", "west", "north-west", "north-east")),
    "place on",
)
NUM_ACTIONS = 64 * len(_WAYS)

# The most that each plane can hold: those about the board, and then those of each player.
_SHARED_PLANES = (1, 1, 1, 1, 3, 1)
_PLAYER_PLANES = (1, 4, 256, 64, 1)


def observation_ceiling(players: int) -> NDArray[np.int16]:
    return np.repeat(np.array(_SHARED_PLANES + _PLAYER_PLANES * players, np.int16), 64).reshape(-1, 8, 8)


def legal_actions(position: Position | str) -> list[int]:
    return sorted(_vector.ACTIONS[code] for code in as_position(position)._state.moves())


def checked_start(position: Position | str, players: int) -> Position:
    if (start := as_position(position)).players != players:
        raise ArgumentError(f"the position has {start.players} players, but the game has {players}")
    return start


def to_action(move: Move | str) -> int:
    """The number of a move, which is the same in every position."""
    if (action := _vector.ACTIONS[code_of(move)]) < 0:
        raise IllegalMoveError(f"{move} is not a straight line, so it has no action")
    return action


def to_move(action: int | np.integer, position: Position | str) -> Move:
    """The move that a legal action stands for. The position tells which penguin slides."""
    state, number = as_position(position)._state, checked_action(action)
    for code in state.moves():
        if _vector.ACTIONS[code] == number:
            return MOVES[code]
    cause = "the game is over" if state.is_over else f"{PLAYER_LETTERS[state.turn]} cannot {action_text(number)}"
    raise IllegalMoveError(f"action {number} is illegal: {cause}")


def checked_action(action: Any) -> int:
    is_single = math.prod(getattr(action, "shape", [0])) == 1  # an array of NumPy's, or of a learning library's
    return whole_number("action", action.item() if is_single else action, 0, NUM_ACTIONS - 1)


def action_text(action: int) -> str:
    return f"{_WAYS[action // 64]} {CELL_NAMES[action % 64]}"


def to_mask(position: Position | str) -> NDArray[np.bool_]:
    """Whether each action is legal."""
    mask = np.zeros(NUM_ACTIONS, np.bool_)
    mask[legal_actions(position)] = True
    return mask


def to_observation(position: Position | str, *, player: int | str | None = None) -> NDArray[np.int16]:
    """The planes that `player` sees, by default the player to move. The shape is (6 + 5 * players, 8, 8)."""
    position = as_position(position)
    return _vector.observation(position._state, checked_player(position, player))


def symmetries(position: Position, labels: ArrayLike) -> tuple[NDArray[np.int16], NDArray[Any]]:
    """The observation of each of `position.symmetries()`, and `labels`, one for each action, rearranged to match it."""
    given, illegal = np.asarray(labels), ~to_mask(position)
    if given.shape != (NUM_ACTIONS,):
        raise ArgumentError(f"labels must have the shape ({NUM_ACTIONS},), one for each action, not {given.shape}")
    images = position.symmetries()
    rows = np.empty((len(images), NUM_ACTIONS), given.dtype)
    for row, image in zip(rows, images, strict=True):
        row[~to_mask(image)] = given[illegal]
    for move in position.legal_moves():
        rows[range(len(images)), list(map(to_action, position.move_symmetries(move)))] = given[to_action(move)]
    return np.stack(list(map(to_observation, images))), rows


def to_position(observation: ArrayLike) -> Position:
    """The position that an observation shows, whichever player it was made for. It may be flattened, or of floats."""
    planes = _checked_planes(observation)
    shared, by_player = np.split(planes, [len(_SHARED_PLANES)])
    observer, sc2023 = shared[4:, 0, 0].tolist()
    by_player = np.roll(by_player.reshape(-1, len(_PLAYER_PLANES), 8, 8), observer, axis=0)
    penguins = by_player[:, 0]
    hand, fish, floes, to_play = by_player[:, 1:, 0, 0].T
    position = Position.from_arrays(
        np.tensordot([1, 2, 3, 4], shared[:4], 1),
        np.where(penguins.any(axis=0), penguins.argmax(axis=0), -1),
        turn=int(to_play.argmax()),
        in_hand=hand.tolist(),
        scores=list(zip(fish, floes, strict=True)),
        rules="sc2023" if sc2023 else "classic",
    )
    if observer >= position.players or not np.array_equal(to_observation(position, player=observer), planes):
        raise ArgumentError("no position gives this observation: its planes contradict each other or the rules")
    return position


def _checked_planes(observation: ArrayLike) -> NDArray[np.int16]:
    planes = np.asarray(observation)
    if planes.dtype.kind not in "iuf":
        raise WrongTypeError(f"an observation is an array of numbers, not {quoted(observation)}")
    for ceiling in map(observation_ceiling, (2, 3, 4)):
        if planes.shape in (ceiling.shape, (ceiling.size,)):
            planes = planes.reshape(ceiling.shape)
            sound = (planes >= 0) & (planes <= ceiling) & (planes == np.round(planes))
            if not sound.all():
                plane = np.argwhere(~sound)[0, 0]
                raise ArgumentError(f"plane {plane} must hold whole numbers from 0 to {ceiling[plane, 0, 0]}")
            return planes.astype(np.int16)
    raise ArgumentError(f"an observation has the shape (16, 8, 8), (21, 8, 8) or (26, 8, 8), not {planes.shape}")
