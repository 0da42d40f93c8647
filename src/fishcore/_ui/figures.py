"""A search's figures, as the commands and the page write them."""

from fishcore._engine.solution import Solution
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._util.text import chance_text as chance_text


def chances_text(solution: Solution) -> str:
    return ", ".join(f"{PLAYER_LETTERS[seat]} {chance_text(chance)}" for seat, chance in enumerate(solution.chances))


def pace_text(solutions: list[Solution], seconds: float) -> str:
    return f"{sum(each.visited or 0 for each in solutions) / max(seconds, 1e-6):,.0f} positions/s"
