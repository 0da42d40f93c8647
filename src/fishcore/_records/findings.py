"""What a review found, as data and in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from fishcore._engine.solution import Solution
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.notation import read_board
from fishcore._game.position import Position
from fishcore._game.scores import Margin
from fishcore._records.record import Record
from fishcore._util.files import printable
from fishcore._util.text import table

COLUMNS = ("No.", "Player", "Move", "Best", "Lost", "Margin", "Basis")
_GUARANTEE = "a margin is what a player can guarantee if the others combine, and a move's cost is the drop in it"


@dataclass(frozen=True)
class ReviewedMove:
    """One move beside the best one. The margins are those of the player who moved."""

    number: int  # from 1
    position: Position  # before the move
    move: Move
    best: Move  # `move` itself if nothing was better
    margin: Margin  # after `move`
    best_margin: Margin  # after `best`
    exact: bool  # both margins are proven, and so is the loss

    @property
    def player(self) -> int:
        return self.position.turn

    @property
    def loss(self) -> Margin:
        """What the move gave away. It is never below zero."""
        return self.best_margin - self.margin

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "player": self.player,
            "position": str(self.position),
            "move": str(self.move),
            "best": str(self.best),
            "margin": self.margin._asdict(),
            "best_margin": self.best_margin._asdict(),
            "loss": self.loss._asdict(),
            "exact": self.exact,
        }


@dataclass(frozen=True, repr=False)
class Review:
    """A reviewed game. `solutions` follows the margin of one `player` through every position of the record."""

    record: Record
    moves: tuple[ReviewedMove, ...]
    solutions: tuple[Solution, ...]
    decisive: ReviewedMove | None  # the last move that changed who wins
    decisive_exact: bool  # it is proven that this move, or that no move, was the last to do so

    _page_parts: ClassVar[Callable[[list[Review]], Iterable[str]]]  # given by the package: the page is built on this

    @property
    def player(self) -> int:
        """A in a game of two; with more players, the one who won or stands best at the end."""
        return self.solutions[0].player

    @property
    def summary(self) -> str:
        """The result and the move that decided it, in a few sentences."""
        sentences = [_result(self.record), _decision(self)]
        worst = max(self.moves, key=lambda move: (move.exact and bool(move.loss), move.loss), default=None)
        if worst and worst.loss and worst is not self.decisive:
            kind = "proven" if worst.exact else "estimated"
            sentences.append(f"The costliest {kind} mistake was {_described(self.record, worst)}.")
        return " ".join(filter(None, sentences))

    @property
    def notes(self) -> list[str]:
        """What the reader should know: warnings about the starting board, and what a margin means with many players."""
        return start_warnings(self.record) + [_GUARANTEE] * (self.record.start.players > 2)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `fishcore review --json` prints it."""
        record = self.record
        return {
            "start": str(record.start),
            "position": str(record.position),
            "names": list(record.names),
            "winners": list(record.winners),
            "ending": record.ending,
            "summary": self.summary,
            "notes": self.notes,
            "decisive": self.decisive.number if self.decisive else None,
            "decisive_exact": self.decisive_exact,
            "moves": [move.to_dict() for move in self.moves],
            "player": self.player,
            "margins": [{**solution.margin._asdict(), "exact": solution.exact} for solution in self.solutions],
        }

    def to_html(self) -> str:
        """One self-contained page with the boards and a graph of the margin."""
        return "".join(Review._page_parts([self]))

    def __str__(self) -> str:
        moves = table(COLUMNS, *map(cells, self.moves))
        return "\n".join([printable(title(self.record)), moves, printable(self.summary)])

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves: {printable(self.summary)}>"


def start_warnings(record: Record) -> list[str]:
    """About the starting board, as it was typed."""
    return read_board(record._typed_start or str(record.start))[1]


def title(record: Record) -> str:
    return " against ".join(player_name(record, player) for player in range(record.start.players))


def player_name(record: Record, player: int) -> str:
    name = record.names[player]
    name = name if len(name) <= 80 else f"{name[:77]}..."
    return f"{name} ({PLAYER_LETTERS[player]})" if name else PLAYER_LETTERS[player]


def cells(move: ReviewedMove) -> tuple[str, ...]:
    """A move's row under COLUMNS."""
    return (
        str(move.number),
        PLAYER_LETTERS[move.player],
        str(move.move),
        str(move.best),
        amount(move.loss) if move.loss else "0",
        amount(move.margin, sign="+") if move.margin else "level",
        "proven" if move.exact else "estimated",
    )


def amount(margin: Margin, *, sign: str = "") -> str:
    """Fish, or floes where the fish are level and so the floes decide."""
    if margin.fish or not margin.floes:
        return f"{margin.fish:{sign}d} fish"
    return f"{margin.floes:{sign}d} floe{'s' if abs(margin.floes) > 1 else ''}"


def _result(record: Record) -> str:
    names = " and ".join(player_name(record, player) for player in record.winners)
    fish = "-".join(str(score.fish) for score in record.position.secured)
    if record.ending is not None:
        result = f"{names} {'won' if len(record.winners) == 1 else 'drew'}" if names else "nobody won"
        return f"The game was stopped at {fish} ({record.ending[:300]}), and {result}."
    if not record.winners:
        return f"The game is unfinished at {fish}."
    if len(record.winners) > 1:
        return f"{names} drew {fish}."
    totals = [score.fish for score in record.position.scores]
    return f"{names} won {fish}{' on floes' if totals.count(max(totals)) > 1 else ''}."


def _decision(review: Review) -> str:
    record, move = review.record, review.decisive
    if move:
        verb = "decided the game" if record.winners else "was the last turning point"
        subject = f"It is proven that this move {verb}" if review.decisive_exact else f"By estimate, this move {verb}"
        return f"{subject}: {_described(record, move)}."
    if not review.moves or record.ending is not None:
        return ""
    if review.decisive_exact:
        return "No move changed the outcome: it was the same with best play from the start."
    return "No move was found that decided the game; more time may show one."


def _described(record: Record, move: ReviewedMove) -> str:
    text = f"move {move.number}, {move.move} by {player_name(record, move.player)}"
    if not move.loss:
        return f"{text}, which cost that player nothing"
    return f"{text}, which lost {'' if move.exact else 'about '}{amount(move.loss)} ({move.best} was best)"
