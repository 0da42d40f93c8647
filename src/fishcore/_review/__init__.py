"""Reviews of games: who went wrong, where and why."""

from fishcore._review.performance import ReviewedPlayer
from fishcore._review.reviewed_move import ReviewedMove
from fishcore._review.reviewing import Review, review
from fishcore._util.pickling import publish

__all__ = ["Review", "ReviewedMove", "ReviewedPlayer", "review"]

publish("fishcore", Review, ReviewedMove, ReviewedPlayer, review)
