"""What an explanation adds to the picture of a board."""

from collections.abc import Mapping, Sequence
from html import escape

from fishcore._explain.verdicts import chance_tags
from fishcore._render.art import CENTRES

ALARM, PUNISHMENT = "#e0301e", "#e08a00"
_MARKED = {"good": "#08783a", "inaccuracy": "#15608a", "mistake": "#a35a00", "blunder": "#b3321f"}


def explanation_marks(trapped: Sequence[str], cut_off: Sequence[str], chances: Mapping[str, float]) -> str:
    """Rings for the penguins that are hindered, and a tag for each placement."""
    rings = [_ring(cell, "none") for cell in trapped] + [_ring(cell, "5 4") for cell in cut_off]
    return "".join(rings + [_chance(cell, *tag) for cell, tag in chance_tags(chances).items()])


def _chance(cell: str, text: str, mark: str) -> str:
    x, y = CENTRES[cell]
    return (
        f'<rect x="{x - 18}" y="{y - 10}" width="36" height="19" rx="9" fill="{_MARKED[mark]}" stroke="#fff"/>'
        f'<text x="{x}" y="{y + 4}" font-size="12" font-weight="700" fill="#fff">{escape(text)}</text>'
    )


def _ring(cell: str, dashes: str) -> str:
    x, y = CENTRES[cell]
    return (
        f'<circle cx="{x}" cy="{y}" r="27" fill="none" stroke="{ALARM}" stroke-width="4" stroke-dasharray="{dashes}"/>'
    )
