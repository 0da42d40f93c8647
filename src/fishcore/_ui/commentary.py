"""What the browser and the terminal tell people during a game."""

from collections.abc import Callable

from fishcore._engine.limits import DEFAULT_MEMORY, checked_limits
from fishcore._engine.solver import Solver
from fishcore._engine.wording import standing
from fishcore._explain.effects import with_turn
from fishcore._explain.explaining import Explanation, explanation_of
from fishcore._explain.ranking import Ranking
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.position import Position, unfinished
from fishcore._util.text import count

HINT_SECONDS = 1.0


def news(before: Position, move: Move, after: Position) -> str:
    """What a move did, with whatever the rules then did by themselves."""
    mover = PLAYER_LETTERS[before.turn]
    if move.source is None:
        sentences = [f"{mover} placed a penguin on {move}."]
    else:
        fish = before.ice[move.target if before.rules == "sc2023" else move.source]
        sentences = [f"{mover} slid {move} and took {fish} fish."]
    if before.rules == "classic":
        leavers = [player for player, cells in enumerate(before.penguins) if cells and not after.penguins[player]]
        for player in leavers:
            sentences.append(f"{PLAYER_LETTERS[player]} is stuck, and leaves with the floes underfoot.")
        if lost := _floes(before) - _floes(after):
            sentences.append(f"{count(lost, 'floe')} sank out of reach.")
    else:
        for player in {*stuck(after)} - {*stuck(before)}:
            sentences.append(f"{PLAYER_LETTERS[player]} is stuck, so {PLAYER_LETTERS[after.turn]} plays on alone.")
    return " ".join(sentences)


def stuck(position: Position) -> tuple[int, ...]:
    """The players who will not move again, while others still do."""
    if position.is_over or any(position.in_hand):
        return ()
    return tuple(player for player in range(position.players) if with_turn(position, player).turn != player)


def _floes(position: Position) -> int:
    return len(position.ice) + sum(score.floes for score in position.scores)


def hint(
    position: Position,
    *,
    coalition: bool = False,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[object], object] | None = None,
) -> tuple[Explanation, str]:
    """The best move as `why` finds it, and a sentence on where that leads."""
    position = unfinished(position, "no move to choose")
    limits = checked_limits(HINT_SECONDS, None, None, None, HINT_SECONDS)
    ranked = Ranking(Solver(memory=memory), position, coalition, progress).search(limits, top=2)
    best = ranked[0]
    prospect = str(best).rpartition(": ")[0]
    if position.players == 2:  # it speaks of the finish, so that nobody takes the margin for the present score
        finish = f"{standing(best.margin, exact=best.exact)} ({'proven' if best.exact else 'an estimate'})"
        prospect = f"With best play {PLAYER_LETTERS[best.player]} finishes {finish}"
    return explanation_of(ranked), f"Play {best.move}. {prospect}."


def seat_name(level: int | str | None) -> str:
    """The name under which a seat is shown and saved."""
    return "Person" if level is None else f"Engine level {level}"
