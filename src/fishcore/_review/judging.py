"""From what a review's searches found to the worth of each position, and to the move that decided the game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fishcore._engine.solution import Solution
from fishcore._explain.ranking import merit, narrowed
from fishcore._explain.verdicts import MARKS
from fishcore._game.moves import Move
from fishcore._game.scores import LEVEL
from fishcore._records.record import Record
from fishcore._review.reviewed_move import ReviewedMove

_DECIDING_CHANCE = 0.05


def with_hindsight(moves: Mapping[Move, Solution], move: Move, later: Solution) -> dict[Move, Solution]:
    """The `moves` of a game of two, with the one played valued by what is known of the position after it.

    So a player's margin and chance fall from one position to the next by just what the move is said to lose.
    """
    own = moves[move]
    found = replace(seen_by(later, own.player), position=own.position, line=(move, *later.line), depth=later.depth + 1)
    return {**moves, move: narrowed(*sorted([found, own], key=lambda each: (not each.exact, not each.outcome)))}


def best_of(moves: Sequence[Solution]) -> Solution:
    """The move that looks best, with its own lower bound. It is exact only if no other move can be better."""
    best, upper = max(moves, key=merit), max(each.upper for each in moves)
    if upper == best.upper:
        return best
    hopeful = max(moves, key=lambda each: each.chance) if best.outcome else best
    return replace(best, exact=False, upper=upper, _chances=hopeful.chances)


def worth_of(moves: Sequence[Solution], nodes: int) -> Solution:
    """Of the position, with all that is proven about its moves. A win is claimed only with a move that wins."""
    best, safest = best_of(moves), max(moves, key=lambda each: each.lower)
    found = replace(best, lower=safest.lower, nodes=nodes)
    return found if found.outcome == best.outcome else replace(found, line=safest.line, _chances=None)


def seen_by(solution: Solution, player: int) -> Solution:
    """In a game of two."""
    if solution.player == player:
        return solution
    return replace(
        solution,
        player=player,
        margin=-solution.margin,
        lower=-solution.upper,
        upper=-solution.lower,
        _expected_fish=-solution.expected_fish,
    )


def deciding_move(
    record: Record, moves: tuple[ReviewedMove, ...], solutions: list[Solution]
) -> tuple[ReviewedMove | None, bool]:
    """The last move that changed the outcome for the player who is followed, and whether that is proven."""
    final, followed = solutions[-1], solutions[-1].player
    if record.ending is not None and not (final.outcome and (final.outcome != "loss") == (followed in record.winners)):
        return None, False  # the game was not decided on the board
    settled = len(moves)  # from here on the outcome is proven to stay as it ends
    while final.outcome and settled and solutions[settled - 1].outcome == final.outcome:
        settled -= 1
    if final.outcome and not settled:
        return None, True
    if final.outcome and solutions[settled - 1].outcome:
        return moves[settled - 1], True
    # Among estimates, take the losing side's mistake that cost it the most of its prospects for good.
    # With more than two players, a move can hand the game to a rival at no cost to the player who makes it.
    suspects = [move for move in moves[:settled] if move.clear or record.start.players > 2]
    if final.margin > LEVEL or record.start.players > 2:
        suspects = [move for move in suspects if move.player != followed]
    elif final.margin < LEVEL:
        suspects = [move for move in suspects if move.player == followed]
    prospects = [solution.chance for solution in solutions]

    def lasting_drop(move: ReviewedMove) -> tuple[float, float]:
        before, *later = (each if move.player == followed else -each for each in prospects[move.number - 1 :])
        return before - max(later), move.lost_fish

    worst = max(reversed(suspects), key=lasting_drop, default=None)
    # A game can slip away in steps too small to count. A blunder after that did not decide it.
    least = _DECIDING_CHANCE if worst and worst.clear else MARKS["blunder"][1]
    return worst if worst and lasting_drop(worst)[0] >= least else None, False
