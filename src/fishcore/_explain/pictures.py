"""What a move does, and all the regions of a position, as SVG pictures."""

from collections.abc import Sequence

from fishcore._engine.regions import Region
from fishcore._explain.effects import Effects
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._render.art import CENTRES, PLAYER_COLOURS
from fishcore._render.drawing import BEST, PLAYED, SHARED, arrow, badge, picture

_ALARM = "#e0301e"


def explanation_svg(
    position: Position, effects: Effects, *, good: Move | None, bad: Move | None, threat: Move | None, caption: str = ""
) -> str:
    """The `good` move is green, the `bad` one grey and the threat red. The floes that are sealed off are tinted."""
    marks = [_ring(cell, "none") for cell in effects.trapped] + [_ring(cell, "5 4") for cell in effects.cut_off]
    marks += [arrow(move, colour, dashed=True) for move, colour in ((threat, _ALARM), (bad, PLAYED)) if move]
    marks += [arrow(good, BEST)] if good else []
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
