"""From what a review's searches found to what each move lost, and to the move that decided the game."""

from collections.abc import Sequence

from fishcore._engine.evaluation import evaluate
from fishcore._engine.solution import Solution
from fishcore._explain.losses import LEVEL, Loss, exceeds_noise, loss_between
from fishcore._game.scores import Margin
from fishcore._records.record import Record
from fishcore._review.reviewed_move import ReviewedMove

Comparison = tuple[Solution, Solution]  # the best move and the one played, searched to one depth
_DECIDING_CHANCE = 0.05


def proven_loss(before: Solution, after: Solution) -> Loss:
    position = before.position
    loss = loss_between(before, after) if before.player == position.turn else loss_between(after, before)
    if position.players > 2 and loss.margin and before.outcome != "win":
        # Such chances are evaluations, so both must be of positions after a move.
        chance = evaluate(position.play(before.line[0]), position.turn).chance - after.chance
        return loss._replace(chance=max(0.0, chance))
    return loss


def estimated_loss(comparisons: Sequence[Comparison], before: Solution, after: Solution) -> Loss:
    """The deepest comparison comes last. `before` and `after` are all that is known of the two positions."""
    depth = comparisons[-1][0].depth
    # The next position's own search may clear the move if it saw as far. With more than two players it seldom has.
    saw_as_far = after.exact or after.depth + 1 >= depth
    if before.player != before.position.turn:  # the margins are the rival's
        comparisons, before, after = [(played, best) for best, played in comparisons], after, before
    most = before.expected_fish - after.expected_fish if saw_as_far else before.upper.fish - after.lower.fish
    fish = [min(most, best.expected_fish - played.expected_fish) for best, played in comparisons]
    proven = before.lower.fish - after.upper.fish
    if proven <= 0 and not exceeds_noise(fish, depth):
        return Loss()
    chance = max(0.0, before.chance - after.chance)
    if not (before.outcome and after.outcome):
        chance = min(chance, loss_between(*comparisons[-1]).chance)
    return Loss(Margin(max(int(fish[-1]), proven), 0), chance)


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
    suspects = [move for move in moves[:settled] if move.loss]
    if final.margin > LEVEL or record.start.players > 2:
        suspects = [move for move in suspects if move.player != followed]
    elif final.margin < LEVEL:
        suspects = [move for move in suspects if move.player == followed]
    prospects = [solution.chance for solution in solutions]

    def lasting_drop(move: ReviewedMove) -> tuple[float, Margin]:
        before, *later = (each if move.player == followed else -each for each in prospects[move.number - 1 :])
        return before - max(later), move.loss

    worst = max(reversed(suspects), key=lasting_drop, default=None)
    # A game can slip away in steps too small to count. A blunder after that did not decide it.
    return worst if worst and lasting_drop(worst)[0] >= _DECIDING_CHANCE else None, False
