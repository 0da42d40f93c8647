"""The margin through a game, as an SVG graph."""

from itertools import pairwise

from fishcore._game.cells import PLAYER_LETTERS
from fishcore._review.findings import Findings, margin_words

_WIDTH, _HEIGHT = 720, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 704, 28, 216


def margin_graph(review: Findings, anchor: str) -> str:
    """Point n is the position after n moves, and links to `anchor` followed by n. The page's CSS colours it."""
    solutions = review.solutions
    fish = [solution.margin.fish for solution in solutions]
    step = _tick_step(max(*fish, 1) - min(*fish, -1), 6)
    low, high = min(*fish, -1) // step * step, -(-max(*fish, 1) // step) * step

    def x(number: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * number / max(len(review.moves), 1):.1f}"

    def y(value: int) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low):.1f}"

    label = f"{PLAYER_LETTERS[review.player]}’s margin in fish"
    parts = [f'<text x="{_LEFT}" y="16">{label}</text><text x="{_RIGHT}" y="254" text-anchor="end">move</text>']
    for value in range(low, high + 1, step):
        parts.append(f'<path class="{"grid" if value else "zero"}" d="M{_LEFT} {y(value)}H{_RIGHT}"/>')
        tick = f"{value:+d}" if value else "0"
        parts.append(f'<text x="{_LEFT - 8}" y="{y(value)}" dy="0.35em" text-anchor="end">{tick}</text>')
    for number in range(0, len(solutions), _tick_step(len(review.moves), 12)):
        parts.append(f'<text x="{x(number)}" y="236" text-anchor="middle">{number}</text>')
    if review.decisive:
        parts.append(f'<path class="decisive" d="M{x(review.decisive.number)} {_TOP}V{_BOTTOM}"/>')
    for number, (before, after) in enumerate(pairwise(solutions)):
        kind = "proven" if before.exact and after.exact else "estimated"
        line = f"M{x(number)} {y(fish[number])}L{x(number + 1)} {y(fish[number + 1])}"
        parts.append(f'<path class="line {kind}" d="{line}"/>')
    for number, solution in enumerate(solutions):
        kind = "proven" if solution.exact else "estimated"
        where = f"After {number}. {review.moves[number - 1].move}" if number else "At the start"
        parts.append(
            f'<a href="#{anchor}{number}" tabindex="-1"><circle class="{kind}" cx="{x(number)}" cy="{y(fish[number])}" '
            f'r="4"><title>{where}: {margin_words(solution)}, {kind}</title></circle></a>'
        )
    return f'<svg class="graph" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def _tick_step(span: int, most: int) -> int:
    return next((step for step in (1, 2, 5, 10, 20, 50) if span <= most * step), 100)
