"""Positions, solutions and regions as self-contained SVG pictures."""

import math
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from itertools import chain

from fishcore._engine.regions import Region
from fishcore._engine.solution import Solution
from fishcore._game.cells import PLAYER_LETTERS, Size, board_cells, names_in, together
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._render.art import CENTRES, DEFINITIONS, INK, PLAYER_COLOURS, SEA, canvas
from fishcore._util.text import count

BEST = "#0a9447"
PLAYED = "#4a5866"
_SHARED = "#5d7485"
_PALE = "#cfe6f3"
_CARD_WIDTH = 120  # the least that holds a score


def position_svg(position: Position, *, best: Move | None = None, played: Move | None = None, caption: str = "") -> str:
    """The board and the scores. `best` is drawn as a green arrow, and `played` as a dashed grey one."""
    tints = {cell: PLAYER_COLOURS[player] for cell, player in sole_reach(position).items()}
    return picture(position, tints, arrows({played: PLAYED, best: BEST}), caption)


def solution_svg(solution: Solution) -> str:
    return position_svg(solution.position, best=solution.move, caption=str(solution))


def region_svg(region: Region) -> str:
    return regions_svg(region._position, [region], region_words(region))


def regions_svg(position: Position, regions: Sequence[Region], caption: str = "") -> str:
    """Each private region in its player's colour, with the route of its catch numbered. Contested ice is grey."""
    tints: dict[str, str] = {}
    steps = []
    for region in regions:
        colour = PLAYER_COLOURS[region.players[0]] if len(region.players) == 1 else _SHARED
        tints |= dict.fromkeys(region.floes if region.players or caption else (), colour)
        steps += [_badge(move.target, step, colour) for step, move in enumerate(region.route or (), 1)]
    return picture(position, tints, "".join(steps), caption)


def region_words(region: Region) -> str:
    return f"{count(len(region.floes), 'floe')}: {catch_words(region)}"


def catch_words(region: Region) -> str:
    fish = sum(map(region._position.ice.__getitem__, region.floes))
    if region.catch is None or region.upper is None:
        return f"{fish} fish, {f'contested by {together(region.players)}' if region.players else 'out of reach'}"
    least, most = region.catch.fish, region.upper.fish
    return f"{together(region.players)} catches {least if least == most else f'{least} to {most}'} of {fish} fish"


def sole_reach(position: Position) -> dict[str, int]:
    """The free floes that just one player can still get to, each with that player.

    Unlike `regions` this seeks no catches, so a picture never waits for a search.
    """
    if any(position.in_hand):
        return {}
    reach = position._state.reach
    visitors = Counter(cell for cells in reach for cell in names_in(cells))
    return {cell: player for player, cells in enumerate(reach) for cell in names_in(cells) if visitors[cell] == 1}


def picture(position: Position, tints: Mapping[str, str], overlay: str, caption: str) -> str:
    board_width, board_height = canvas(position.size)
    width = max(board_width, _CARD_WIDTH * position.players + 20)
    lines = textwrap.wrap(caption, width // 9)
    height = board_height + 52 + (20 * len(lines) + 8 if lines else 0)
    words = "".join(
        f'<text x="{width // 2}" y="{board_height + 64 + 20 * index}">{escape(line)}</text>'
        for index, line in enumerate(lines)
    )
    board = f"{_coordinates(position.size)}{_floes(position, tints)}{_penguins(position)}{overlay}"
    if width > board_width:
        board = f'<g transform="translate({(width - board_width) // 2})">{board}</g>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        'role="img" font-family="system-ui, sans-serif" text-anchor="middle" style="max-width:100%;height:auto">'
        f"<title>{escape(caption or str(position))}</title>{DEFINITIONS}"
        f'<rect width="{width}" height="{height}" rx="14" fill="{SEA}"/>'
        f"{board}{_scores(position, width, board_height)}"
        f'<g font-size="14" fill="#fff">{words}</g></svg>'
    )


def _coordinates(size: Size) -> str:
    """Column letters above the first row and below the last, and a number beside each row."""
    labels = []
    for row, cells in enumerate(board_cells(size), 1):
        for cell in cells:
            x, y = CENTRES[cell]
            if row in (1, size[0]):
                labels.append(f'<text x="{x}" y="{y - 38 if row == 1 else y + 51}">{cell[0]}</text>')
            if cell[0] == "a":
                labels.append(f'<text x="{x - 40}" y="{y + 5}">{row}</text>')
    return f'<g font-size="13" fill="#9cc4da">{"".join(labels)}</g>'


def _use(shape: str, cell: str, paint: str = "") -> str:
    x, y = CENTRES[cell]
    return f'<use href="#fc-{shape}" x="{x}" y="{y}"{paint}/>'


def _floes(position: Position, tints: Mapping[str, str]) -> str:
    ice, occupied = position.ice, {cell for cells in position.penguins for cell in cells}
    parts = []
    for cell in chain(*board_cells(position.size)):
        x, y = CENTRES[cell]
        parts.append(_use("floe", cell) if cell in ice else _use("hex", cell, ' fill="#134664"'))
        if cell in tints:
            parts.append(_use("hex", cell, f' fill="{tints[cell]}" stroke="{tints[cell]}" opacity=".3"'))
        if cell in ice and cell not in occupied:
            parts.append(f'{_use(f"fish{ice[cell]}", cell)}<text x="{x}" y="{y + 23}">{cell}</text>')
    return f'<g font-size="10" fill="#456579">{"".join(parts)}</g>'


def _penguins(position: Position) -> str:
    ice = position.ice
    return "".join(
        _use(f"penguin{letter}", cell) + (_badge(cell, ice[cell], INK) if ice.get(cell) else "")
        for letter, cells in zip(PLAYER_LETTERS, position.penguins, strict=False)
        for cell in cells
    )


def _badge(cell: str, number: int, colour: str) -> str:
    x, y = CENTRES[cell]
    return (
        f'<circle cx="{x + 19}" cy="{y + 15}" r="8.5" fill="{colour}" stroke="#fff"/>'
        f'<text x="{x + 19}" y="{y + 18.5}" font-size="10" font-weight="700" fill="#fff">{number}</text>'
    )


def _length(move: Move) -> float:
    return math.dist(CENTRES[move.source or move.target], CENTRES[move.target])


def arrows(colours: Mapping[Move | None, str]) -> str:
    """The longest lie below, so that none is hidden. All but the best move's are dashed."""
    return "".join(_arrow(move, colours[move]) for move in sorted(filter(None, colours), key=_length, reverse=True))


def _arrow(move: Move, colour: str) -> str:
    """An arrow for a slide, or a ring for a placement."""
    x, y = CENTRES[move.target]
    dashes = ' stroke-dasharray="7 5"' if colour != BEST else ""
    if move.source is None:
        ring = f'<circle cx="{x}" cy="{y}" r="23" fill="none" stroke="{colour}" stroke-width="5"{dashes}/>'
        return f'<g class="move"><title>{move}</title>{ring}</g>'
    from_x, from_y = CENTRES[move.source]
    tail = 20 - _length(move)
    angle = math.degrees(math.atan2(y - from_y, x - from_x))
    return (
        f'<g class="move" transform="translate({x} {y}) rotate({angle:.1f})"><title>{move}</title>'
        f'<path d="M{tail:.0f}-2.5H-24v-9L-6 0-24 11.5V2.5H{tail:.0f}z" fill="{colour}" opacity=".9" '
        f'stroke="#fff" stroke-linejoin="round"{dashes}/></g>'
    )


def _scores(position: Position, width: int, top: int) -> str:
    room = (width - 20) // position.players
    cards = []
    for player, (score, in_hand) in enumerate(zip(position.scores, position.in_hand, strict=True)):
        detail = f"{in_hand} to place" if in_hand else count(score.floes, "floe")
        if position.is_over:
            state = "" if player not in position.winners else "wins" if len(position.winners) == 1 else "draws"
        else:
            state = "to move" if player == position.turn else ""
        cards.append(
            f'<g transform="translate({10 + room * player} {top})">'
            f'<rect x="2" width="{room - 4}" height="42" rx="9" fill="#fff" fill-opacity=".1" '
            f'stroke="{"#fff" if state else "none"}"/>'
            f'<use href="#fc-penguin{PLAYER_LETTERS[player]}" transform="translate(20 24) scale(.6)"/>'
            f'<g text-anchor="start"><text x="38" y="18" font-size="14" font-weight="700" fill="#fff">{score.fish} fish'
            f'</text><text x="38" y="34" font-size="11" fill="{_PALE}">{detail}</text></g>'
            + (_tab(state, room - 36) if state else "")
            + "</g>"
        )
    return "".join(cards)


def _tab(words: str, x: int) -> str:
    return (
        f'<rect x="{x - 25}" y="-7" width="50" height="13" rx="6.5" fill="#fff"/>'
        f'<text x="{x}" y="3" font-size="10" fill="{INK}">{words}</text>'
    )
