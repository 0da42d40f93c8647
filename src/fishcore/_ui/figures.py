"""A search's figures, as the commands and the page write them."""

from fishcore._engine.solution import Solution
from fishcore._game.cells import PLAYER_LETTERS


def chance_text(chance: float) -> str:
    """Rounding never makes an estimate look certain."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def chances_text(solution: Solution) -> str:
    return ", ".join(f"{PLAYER_LETTERS[seat]} {chance_text(chance)}" for seat, chance in enumerate(solution.chances))


def pace_text(nodes: int, seconds: float) -> str:
    return f"{nodes / max(seconds, 1e-6):,.0f} nodes/s"
