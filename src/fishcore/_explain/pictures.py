"""What a move does, and all the regions of a position, as SVG pictures."""

from collections.abc import Sequence
from math import dist

from fishcore._engine.regions import Region
from fishcore._explain.effects import Effects
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._render.art import CENTRES, PLAYER_COLOURS
from fishcore._render.drawing import BEST, PLAYED, SHARED, arrow, badge, picture

_ALARM, _PUNISHMENT = "#e0301e", "#e08a00"


def explanation_svg(
    position: Position,
    effects: Effects,
    good: Move | None,
    bad: Move | None,
    punishment: Move | None,
    threat: Move | None,
    caption: str,
) -> str:
    """The floes that are sealed off are tinted, and the penguins that are hindered are ringed."""
    colours = {punishment: _PUNISHMENT, threat: _ALARM, bad: PLAYED, good: BEST}
    marks = [_ring(cell, "none") for cell in effects.trapped] + [_ring(cell, "5 4") for cell in effects.cut_off]
    longest_first = sorted(filter(None, colours), key=_slide_length, reverse=True)  # so that none is hidden
    marks += [arrow(move, colours[move], dashed=move != good) for move in longest_first]
    tints = {cell: PLAYER_COLOURS[player] for cell, player in effects.sealed.items()}
    return picture(position, tints, "".join(marks), caption)


def regions_svg(position: Position, regions: Sequence[Region]) -> str:
    """Each private region in its player's colour, with the route of its catch numbered. Contested ice is grey."""
    tints: dict[str, str] = {}
    steps = []
    for region in regions:
        colour = PLAYER_COLOURS[region.players[0]] if len(region.players) == 1 else SHARED
        tints |= dict.fromkeys(region.floes if region.players else (), colour)
        steps += [badge(move.target, step, colour) for step, move in enumerate(region.route or (), 1)]
    return picture(position, tints, "".join(steps), "")


def _ring(cell: str, dashes: str) -> str:
    x, y = CENTRES[cell]
    return (
        f'<circle cx="{x}" cy="{y}" r="27" fill="none" stroke="{_ALARM}" stroke-width="4" stroke-dasharray="{dashes}"/>'
    )


def _slide_length(move: Move) -> float:
    return dist(CENTRES[move.source or move.target], CENTRES[move.target])
