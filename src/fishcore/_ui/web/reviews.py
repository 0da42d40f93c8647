"""A review as the JSON that the page shows."""

from fishcore._explain.verdicts import lost
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._review import Review, ReviewedMove
from fishcore._review.findings import SIGNS
from fishcore._ui.web.answers import margin_of, reasons
from fishcore._ui.web.searches import Json
from fishcore._util.text import chance_text


def findings(review: Review) -> Json:
    """Point n of `margins` is the position after n moves. All of them are one player's."""
    puzzles = {puzzle.position: puzzle.to_dict() for puzzle in review.puzzles()}
    return {
        "summary": review.summary,
        "notes": review.notes,
        "decisive": review.decisive and review.decisive.number,
        "player": PLAYER_LETTERS[review.player],
        "players": [player.to_dict() for player in review.players],
        "margins": [
            {"fish": found.margin.fish, "exact": found.exact, "chance": chance_text(found.chance), **margin_of(found)}
            for found in review.solutions
        ],
        "moves": [
            _judgement(move) | {"puzzle": puzzles.get(move.position), "name": review.record.name_at(move.number)}
            for move in review.moves
        ],
        "annotated": str(review.annotated()),
    }


def _judgement(move: ReviewedMove) -> Json:
    words, why = str(move), reasons(move.why)
    return {
        "best": str(move.best),
        "mark": move.mark,
        "sign": SIGNS[move.mark],
        "cost": move.clear and f"{'' if move.exact else '≈ '}−{lost(move)}",
        "decided": move.mark and move.decided,
        "words": words,
        "why": why | {"text": why["text"].removesuffix(f" {words}").replace(words, f"As for {move.move}:")},
    }
