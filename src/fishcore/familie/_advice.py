"""Each choice with its chance of winning."""

from collections.abc import Iterable
from typing import NamedTuple

from fishcore._util.checks import seed_or_fresh
from fishcore.familie._actions import Action
from fishcore.familie._computer import Recall, checked_recalls
from fishcore.familie._playouts import Odds, checked_games, play_series
from fishcore.familie._view import View, action_of, table_to_act_on


class Advice(NamedTuple):
    """An action with its sampled chance of winning, and the 95% Wilson interval of that chance."""

    action: Action
    chance: float
    low: float
    high: float


def advise(
    view: View, *, games: int = 4000, recall: Recall | Iterable[Recall] = "perfect", seed: int | None = None
) -> list[Advice]:
    """Every legal action, the most promising first.

    For each, the unseen tiles are shuffled `games` times, and computer players with this `recall` (one for all, or
    one for each seat) finish the game. The chances are those of their play, which is not proven best.
    """
    table = table_to_act_on(view)
    games, recalls, seed = checked_games(games), checked_recalls(recall, view.players), seed_or_fresh(seed)
    # All unseen tiles are alike, and so are all vacant spots. One sample for them shows no difference where none is.
    distinct = table.seen if view.step == "flip" else table.actions() if view.step == "take" else ()
    sampled: dict[int | None, Odds] = {}
    advice = []
    for code in table.actions():
        kind = code if code in distinct else None
        if kind not in sampled:
            sampled[kind] = play_series(table, recalls, games, seed, action=code).wins[view.player]
        advice.append(Advice(action_of(table, code), *sampled[kind]))
    return sorted(advice, key=lambda each: -each.chance)
