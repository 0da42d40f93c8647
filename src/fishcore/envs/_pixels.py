"""A position as an RGB image, for recording episodes. It needs no graphics library."""

import numpy as np
from numpy.typing import NDArray

from fishcore._game.position import Position
from fishcore._render.art import CENTRES, INK, PLAYER_COLOURS, SEA, canvas

_ICE, _FISH, _WHITE = "#e4f3fb", "#f08a24", "#ffffff"
_HALF = 32
_Y, _X = np.mgrid[-_HALF:_HALF, -_HALF:_HALF]


def _oval(x: float, y: float, wide: float, high: float) -> NDArray[np.bool_]:
    inside: NDArray[np.bool_] = ((_X - x) / wide) ** 2 + ((_Y - y) / high) ** 2 <= 1
    return inside


def _fish(y: float) -> NDArray[np.bool_]:
    shape: NDArray[np.bool_] = _oval(-3, y, 9.5, 4.2) | ((abs(_Y - y) <= _X - 6) & (_X <= 10))
    return shape


_FLOE = (abs(_X) <= 27) & (abs(_X) + 3**0.5 * abs(_Y) <= 54)
_SHOALS = [np.any([_fish(10 * row - 5 * (fish - 1)) for row in range(fish)], axis=0) for fish in range(1, 5)]
_BODY = _oval(0, 6, 16, 17) | _oval(0, -13, 10.5, 10.5)
_FRONT = _oval(0, 8, 9.5, 12.5) | _oval(-4, -15, 2.5, 2.5) | _oval(4, -15, 2.5, 2.5)
# One to four buttons tell the players apart without colour.
_BUTTONS = [
    np.any([_oval(x, 8 + y, 2.5, 2.5) for x, y in places], axis=0)
    for places in ([(0, 0)], [(0, -4), (0, 4)], [(0, -4), (-4, 3), (4, 3)], [(-4, -4), (4, -4), (-4, 4), (4, 4)])
]


def pixels_of(position: Position) -> NDArray[np.uint8]:
    width, height = canvas(position.size)
    image = np.full((height, width, 3), _rgb(SEA), np.uint8)

    def paint(cell: str, shape: NDArray[np.bool_], colour: str) -> None:
        x, y = CENTRES[cell]
        image[y - _HALF : y + _HALF, x - _HALF : x + _HALF][shape] = _rgb(colour)

    owners = {cell: player for player, cells in enumerate(position.penguins) for cell in cells}
    for cell, fish in position.ice.items():
        paint(cell, _FLOE, _ICE)
        if cell in owners:
            paint(cell, _BODY, PLAYER_COLOURS[owners[cell]])
            paint(cell, _FRONT, _WHITE)
            paint(cell, _BUTTONS[owners[cell]], INK)
        else:
            paint(cell, _SHOALS[fish - 1], _FISH)
    return image


def _rgb(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))
