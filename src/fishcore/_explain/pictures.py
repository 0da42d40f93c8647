"""What an explanation adds to the picture of a board."""

from collections.abc import Mapping, Sequence
from html import escape

from fishcore._explain.verdicts import chance_tags
from fishcore._render.art import CENTRES

ALARM, PUNISHMENT = "#e0301e", "#e08a00"
_MARKED = {"good": "#08783a", "inaccuracy": "#15608a", "mistake": "#a35a00", "blunder": "#b3321f"}


def explanation_marks(trapped: Sequence[str], cut_off: Sequence[str], chances: Mapping[str, float]) -> str:
    """Rings for the penguins that are hindered, and a tag for each placement."""
    parts = []
    for cell in (*trapped, *cut_off):
        x, y = CENTRES[cell]
        pen = f'stroke="{ALARM}" stroke-width="4" stroke-dasharray="{"none" if cell in trapped else "5 4"}"'
        parts.append(f'<circle cx="{x}" cy="{y}" r="27" fill="none" {pen}/>')
    for cell, (text, mark) in chance_tags(chances).items():
        x, y = CENTRES[cell]
        parts.append(
            f'<rect x="{x - 18}" y="{y - 10}" width="36" height="19" rx="9" fill="{_MARKED[mark]}" stroke="#fff"/>'
            f'<text x="{x}" y="{y + 4}" font-size="12" font-weight="700" fill="#fff">{escape(text)}</text>'
        )
    return "".join(parts)
