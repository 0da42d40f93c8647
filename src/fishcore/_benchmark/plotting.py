"""Draws depth against time."""

from html import escape
from itertools import chain
from math import ceil, floor, log10
from typing import Any

from fishcore._render.art import INK, PLAYER_COLOURS
from fishcore._util.files import printable

_COLOURS = (*PLAYER_COLOURS, "#0a9447", "#0e9aa7", "#d1489a", "#5d7485")
_LEFT, _RIGHT, _TOP, _BOTTOM, _LINE = 50, 620, 20, 340, 18


def depth_svg(runs: list[tuple[str, list[dict[str, Any]]]]) -> str:
    """Each run is its title and rows. A proof is a ring at the length of its line."""
    lines: dict[tuple[int, str], list[tuple[float, int, bool]]] = {}
    for run, (_, rows) in enumerate(runs):
        for row in rows:
            if row["search"] == "depth" or (row["search"] == "proof" and row["exact"] and (run, row["name"]) in lines):
                point = log10(row["seconds"]), row["depth"] or 0, row["exact"]
                lines.setdefault((run, row["name"]), []).append(point)
    times, depths, _ = zip((-3, 1, False), (-2, 1, False), *chain(*lines.values()), strict=True)
    first, last, deepest = floor(min(times)), ceil(max(times)), max(depths) + 1

    def place(time: float, depth: float) -> tuple[int, int]:
        x = _LEFT + (_RIGHT - _LEFT) * (time - first) / (last - first)
        return round(x), round(_BOTTOM - (_BOTTOM - _TOP) * depth / deepest)

    def text(x: int, y: int, words: object, anchor: str = "start", colour: str = INK) -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(printable(str(words)))}</text>'

    parts = [text(_LEFT, _TOP - 6, "depth", "end")]
    for power in range(first, last + 1):
        x, _ = place(power, 0)
        parts += [
            f'<path d="M{x} {_TOP}V{_BOTTOM}" stroke="#ddd"/>',
            text(x, _BOTTOM + _LINE, f"{10.0**power:g} s" if power >= 0 else f"{10.0 ** (power + 3):g} ms", "middle"),
        ]
    for depth in range(0, deepest, 1 + deepest // 16):
        _, y = place(first, depth)
        parts += [f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>', text(_LEFT - 6, y + 4, depth, "end")]
    colours = {name: _COLOURS[n % len(_COLOURS)] for n, name in enumerate(dict.fromkeys(name for _, name in lines))}
    for (run, name), line in lines.items():
        pen = f'fill="none" stroke="{colours[name]}" stroke-width="2" stroke-dasharray="{"5 3" if run else "none"}"'
        points = " ".join("{},{}".format(*place(t, d)) for t, d, exact in line if not exact)
        parts.append(f'<polyline points="{points}" {pen}/>')
        parts += ['<circle cx="{}" cy="{}" r="5" {}/>'.format(*place(t, d), pen) for t, d, exact in line if exact and d]
    key = [(f"{'dashed, the earlier run' if run else 'solid'}: {title}", INK) for run, (title, _) in enumerate(runs)]
    key += [("ring: a proof, at the length of its line", INK), *colours.items()]
    parts += [text(_LEFT, _BOTTOM + _LINE * n, words, colour=colour) for n, (words, colour) in enumerate(key, 3)]
    box = f'width="{_RIGHT + 30}" height="{_BOTTOM + _LINE * (len(key) + 3)}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {box} font-family="sans-serif" font-size="13">'
    return f'{head}<rect {box} fill="#fff"/>{"".join(parts)}</svg>'
