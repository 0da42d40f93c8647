"""What the browser and the terminal tell people during a game."""

from collections.abc import Callable
from functools import partial

from fishcore._engine.limits import DEFAULT_MEMORY
from fishcore._engine.solution import Solution
from fishcore._engine.solver import best_move, solve
from fishcore._game.cells import PLAYER_LETTERS, together
from fishcore._game.layout import build_state
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._records import Record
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
    state, players = position._state, range(position.players)
    asked = partial(build_state, list(state.fish), state.penguins, players=position.players, rules=position.rules)
    return tuple(player for player in players if asked(turn=player).turn != player)  # the turn passes them by


def _floes(position: Position) -> int:
    return len(position.ice) + sum(score.floes for score in position.scores)


def result(position: Position) -> str:
    """Who has won a finished game, and why if it was close."""
    winners, scores = position.winners, position.secured
    best = scores[winners[0]]
    if len(winners) > 1:
        reason = f" and {count(best.floes, 'floe')}" if position.rules == "classic" else ""
        return f"{together(winners)} draw, with {best.fish} fish{reason} each."
    second = max(score for player, score in enumerate(scores) if player not in winners)
    if best.fish > second.fish:
        return f"{together(winners)} wins by {best.fish} fish to {second.fish}."
    level = [player for player, score in enumerate(scores) if score.fish == best.fish]
    return (
        f"{together(winners)} wins on the tie-break: {together(level)} have {best.fish} fish each, "
        f"so floes decide, {best.floes} to {second.floes}."
    )


def ending(record: Record) -> str | None:
    """Who has won a game, be it played out or stopped. None if it goes on."""
    if record.ending is None:
        return result(record.position) if record.position.is_over else None
    winners = record.winners
    outcome = f"{together(winners)} {'wins' if len(winners) == 1 else 'draw'}" if winners else "Nobody wins"
    return f"{outcome}: the game was stopped ({record.ending[:300]})."


def hint(
    position: Position, *, memory: int = DEFAULT_MEMORY, progress: Callable[[object], object] | None = None
) -> tuple[Move, str]:
    """A good move, and a sentence about it."""
    if position.players == 2 and not position.is_over:
        solution = solve(position, time=HINT_SECONDS, memory=memory, progress=progress)
        return solution.line[0], f"Play {solution.move}. {_prospect(solution)}"
    # `solve` would advise against rivals who combine, which people at a table seldom do.
    move = best_move(position, time=HINT_SECONDS, memory=memory)
    return move, f"Try {move}: the engine's choice if everyone plays for themselves."


def _prospect(solution: Solution) -> str:
    """Speaks of the finish, so that nobody takes the margin for the present score."""
    (fish, floes), mover = solution.margin, PLAYER_LETTERS[solution.player]
    side = "ahead" if solution.margin > (0, 0) else "behind"
    if not solution.exact:
        gap = f"about {abs(fish)} fish {side}" if fish else "about level"
        return f"With best play {mover} should finish {gap} (an estimate)."
    gap = f"{abs(fish)} fish {side}" if fish else f"level on fish and {count(abs(floes), 'floe')} {side}"
    return f"With best play {mover} finishes {gap if solution.margin else 'level'} (proven)."


def seat_name(level: int | str | None) -> str:
    """The name under which a seat is shown and saved."""
    return "Person" if level is None else f"Engine level {level}"
