"""Floes, fish and penguins as SVG shapes, and where each cell lies. Pictures and the browser's board share them."""

import math

from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS, Size

PLAYER_COLOURS = ("#d6402b", "#2166d1", "#b97a00", "#8143c4")
SEA = "#0e3f5c"
INK = "#14283a"

PITCH = 60  # between the centres of neighbouring cells
_ROW_PITCH = 52


def canvas(size: Size) -> tuple[int, int]:
    """The width and height of a board with its coordinates."""
    rows, columns = size
    return PITCH * (columns + 1), _ROW_PITCH * rows + 66


CENTRES = {
    name: (52 + PITCH * (cell % 8) + PITCH // 2 * (cell // 8 % 2), 56 + _ROW_PITCH * (cell // 8))
    for cell, name in enumerate(CELL_NAMES)
}

# For one to four fish: their colour, their size and where they swim.
_SHOALS = (
    ("#f08a24", 1.25, ((0, -3),)),
    ("#12a08f", 1.05, ((-3, -10), (3, 4))),
    ("#dd4a8b", 0.92, ((0, -13), (-11, 1), (11, 1))),
    ("#5560d6", 0.86, ((-10, -10), (10, -10), (-10, 3), (10, 3))),
)

# Each player has a hat and a letter as well as a colour: a bobble hat, a sailor's cap, a crown and a top hat.
_HATS = (
    '<path d="M-10-20a10 9 0 0 1 20 0z" fill="#fff"/><circle cy="-30.5" r="3" fill="{colour}"/>',
    '<path d="M-9-22l-4-9q13 4 26 0l-4 9q-9-2-18 0z" fill="#fff"/>',
    '<path d="M-8-22l-2-11 6 5 4-6 4 6 6-5-2 11z" fill="#ffe680"/>',
    f'<path d="M-12-21v-3h5v-10h14v10h5v3z" fill="{INK}"/><path d="M-7-26h14" stroke="#fff" stroke-width="2"/>',
)


def _hexagon() -> str:
    corners = (math.radians(60 * corner) for corner in range(6))
    points = " ".join(f"{27.6 * math.sin(angle):.1f},{27.6 * math.cos(angle):.1f}" for angle in corners)
    return f'<polygon id="fc-hex" points="{points}" stroke-width="6" stroke-linejoin="round"/>'


def _shoal(fish: int) -> str:
    colour, size, places = _SHOALS[fish - 1]
    shoal = "".join(f'<use href="#fc-fish" transform="translate({x} {y}) scale({size})"/>' for x, y in places)
    return f'<g id="fc-fish{fish}" fill="{colour}">{shoal}</g>'


def _penguin(player: int) -> str:
    colour, letter = PLAYER_COLOURS[player], PLAYER_LETTERS[player]
    return (
        f'<g id="fc-penguin{letter}"><ellipse cy="20" rx="16" ry="4.5" fill="{INK}" opacity=".2"/>'
        f'<g stroke="{INK}" stroke-width="1.3" stroke-linejoin="round">'
        '<path d="M-13 21q1-6 10-5v5zM13 21q-1-6-10-5v5z" fill="#ffa51f"/>'
        f'<path d="M-11-7q-10 7-9 17q6-2 9-7zM11-7q10 7 9 17q-6-2-9-7z" fill="{colour}"/>'
        f'<path d="M0-26c8 0 11 6 11.5 13c1 6 3.5 11 3.5 18c0 9-6 14-15 14s-15-5-15-14c0-7 2.5-12 3.5-18'
        f'c.5-7 3.5-13 11.5-13z" fill="{colour}"/>{_HATS[player].format(colour=colour)}</g>'
        '<g fill="#fff"><ellipse cy="5.5" rx="10.5" ry="11.5"/>'
        '<circle cx="-4.4" cy="-14.5" r="3.7"/><circle cx="4.4" cy="-14.5" r="3.7"/></g>'
        f'<g fill="{INK}"><circle cx="-3.8" cy="-14.3" r="1.7"/><circle cx="3.8" cy="-14.3" r="1.7"/>'
        f'<text y="11.5" font-size="15" font-weight="700" text-anchor="middle">{letter}</text></g>'
        '<path d="M-4-11q4-2 8 0l-4 5z" fill="#ffa51f"/></g>'
    )


# Shapes are drawn around (0, 0) and placed with <use href="#fc-...">.
DEFINITIONS = (
    f"<defs>{_hexagon()}"
    '<g id="fc-floe"><use href="#fc-hex" y="3.5" fill="#86bcd8" stroke="#86bcd8"/>'
    '<use href="#fc-hex" fill="#f2f9fd" stroke="#f2f9fd"/></g>'
    '<g id="fc-fish"><path d="M-11 0q7-10 16-1.5l6-4q-2 5.5 0 11l-6-4q-9 8.5-16-1.5z"/>'
    '<circle cx="-6" cy="-1" r="1.3" fill="#fff"/></g>'
    f"{''.join(_shoal(fish) for fish in range(1, 5))}{''.join(_penguin(player) for player in range(4))}</defs>"
)
