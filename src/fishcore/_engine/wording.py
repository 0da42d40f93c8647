"""Who won, and margins, in words."""

from collections.abc import Sequence

from fishcore._game.cells import PLAYER_LETTERS, together
from fishcore._game.position import Position
from fishcore._game.scores import LEVEL, Margin
from fishcore._util.text import count


def amount(margin: Margin, *, sign: str = "") -> str:
    """Such as "3 fish", or "1 floe" where the fish are level and so the floes decide."""
    if margin.fish or not margin.floes:
        return f"{margin.fish:{sign}d} fish"
    return f"{margin.floes:{sign}d} floe{'s' * (abs(margin.floes) > 1)}"


def gap(margin: Margin) -> str:
    """What a game is won or lost by: "3 fish", or "1 floe, level on fish"."""
    return f"{abs(margin.fish)} fish" if margin.fish else f"{count(abs(margin.floes), 'floe')}, level on fish"


def standing(margin: Margin, *, exact: bool) -> str:
    """Such as "1 floe ahead", "about 3 fish behind" or "level". Floes are told only where they are proven."""
    known = margin if exact else Margin(margin.fish, 0)
    words = "level" if known == LEVEL else f"{amount(max(known, -known))} {'ahead' if known > LEVEL else 'behind'}"
    return words if exact else f"about {words}"


def who_won(winners: Sequence[int], names: Sequence[str] = PLAYER_LETTERS) -> str:
    """Such as "A wins", "A and B draw" or "nobody wins"."""
    return f"{together(winners, names) if winners else 'nobody'} {'draw' if len(winners) > 1 else 'wins'}"


def final_result(position: Position, names: Sequence[str] = PLAYER_LETTERS) -> str:
    """Who won a finished game, and by how much."""
    *_, second, first = sorted(position.scores)
    return who_won(position.winners, names) + (f" by {gap(first - second)}" if len(position.winners) == 1 else "")
