"""What a review found, as data and in words."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from heapq import nlargest
from typing import Any

from fishcore._engine.solution import Solution
from fishcore._explain.losses import LEVEL, amount
from fishcore._explain.puzzles import Puzzle, grade_of
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._records.game import player_name, start_warnings, title
from fishcore._records.record import Record
from fishcore._review.performance import COLUMNS, ReviewedPlayer, Tally, reviewed_player
from fishcore._review.reviewed_move import ReviewedMove, gravity
from fishcore._util.checks import whole_number
from fishcore._util.files import printable
from fishcore._util.text import chance_text, count, table

SIGNS = {None: "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}  # as in chess
_SIGNATURE = "fishcore: "  # begins each line that a review adds to a comment, so that the next review can replace it
ANNOTATED = rf'(?s)\[Fishcore ".*{_SIGNATURE}'  # how a file of annotated games begins
_GUARANTEE = "a margin is what a player can guarantee if the others combine, and a move's cost is the drop in it"


@dataclass(frozen=True, repr=False)
class Findings:
    """A Review apart from its page, which is built on this."""

    record: Record
    moves: tuple[ReviewedMove, ...]
    solutions: tuple[Solution, ...]
    decisive: ReviewedMove | None  # the last move that changed who wins
    decisive_exact: bool  # it is proven that this move, or that no move, was the last to do so

    @property
    def player(self) -> int:
        """A in a game of two; with more players, the one who won or stands best at the end."""
        return self.solutions[0].player

    @property
    def players(self) -> tuple[ReviewedPlayer, ...]:
        """Each player's accuracy, average loss and worst moves."""
        return tuple(reviewed_player(player, name, self.moves) for player, name in enumerate(self.record.names))

    @property
    def summary(self) -> str:
        """The result, the move that decided it and the costliest moves, in a few sentences."""
        return " ".join(filter(None, [result(self.record), _decision(self), _costliest(self)]))

    @property
    def notes(self) -> list[str]:
        """What the reader should know: warnings about the starting board, and what a margin means with many players."""
        return start_warnings(self.record) + [_GUARANTEE] * (self.record.start.players > 2)

    def annotated(self) -> Record:
        """The game with the findings added to its comments, in place of those of an earlier review."""
        found = {0: [self.summary, *(_standing(self.record, player) for player in self.players)]}
        for move in self.moves:
            if move.loss:
                found[move.number] = [remark(move)]
        record = copy(self.record)
        record.comments = {}
        for number in sorted({*self.record.comments, *found}):
            lines = own_lines(self.record.comments.get(number))
            lines += [_SIGNATURE + printable(line) for line in found.get(number, ())]
            if lines:
                record.comments[number] = "\n".join(lines)
        return record

    def puzzles(self, player: int | None = None) -> list[Puzzle]:
        """The blunders of one player, or of all, as puzzles in the order of the game."""
        players = self.record.start.players
        seats = range(players) if player is None else [whole_number("player", player, 0, players - 1)]
        return [
            Puzzle(
                move.position,
                move.best,
                grade_of(move.position, move.best),
                move.move,
                to_win=players == 2 and move.exact and move.margin <= LEVEL < move.best_margin,
            )
            for move in self.moves
            if move.mark == "blunder" and move.player in seats
        ]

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
            "chances": [solution.chance for solution in self.solutions],
            "players": [player.to_dict() for player in self.players],
        }

    def __str__(self) -> str:
        parts = [f"{printable(title(self.record))}\n{table(*move_rows(self))}", table(*player_rows(self))]
        for player in self.players:
            lines = (f"  {move.number}. {move.move}{SIGNS[move.mark]} Better: {move.why}" for move in player.worst)
            name = printable(player_name(self.record, player.player))
            parts += ["\n".join([f"The worst moves of {name}:", *lines])] if player.worst else []
        return "\n\n".join([*parts, printable(self.summary)])

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves: {printable(self.summary)}>"


def own_lines(comment: str | None) -> list[str]:
    """A comment without what a review added to it."""
    return [] if comment is None else [line for line in comment.split("\n") if not line.startswith(_SIGNATURE)]


def move_rows(review: Findings) -> list[tuple[str, ...]]:
    """The table of moves, with its headings first. The margin and chance are one player's throughout."""
    letter = PLAYER_LETTERS[review.player]
    rows: list[tuple[str, ...]] = [
        ("No.", "Player", "Move", "Best", "Lost", f"{letter}'s margin", f"{letter}'s chance", "Basis", "Mark")
    ]
    return rows + [
        (
            str(move.number),
            PLAYER_LETTERS[move.player],
            str(move.move),
            str(move.best),
            amount(move.loss) if move.loss else "0",
            margin_words(after),
            chance_text(after.chance),
            "proven" if move.exact and after.exact else "estimated",
            move.mark or "",
        )
        for move, after in zip(review.moves, review.solutions[1:], strict=True)
    ]


def player_rows(review: Findings) -> list[tuple[str, ...]]:
    """The table of players, with its headings first."""
    rows: list[tuple[str, ...]] = [("Player", *COLUMNS)]
    for player in range(review.record.start.players):
        tally = Tally().add(move for move in review.moves if move.player == player)
        rows.append((printable(player_name(review.record, player)), *tally.cells()))
    return rows


def margin_words(solution: Solution) -> str:
    """Floes are told only where they are proven."""
    known = solution.margin if solution.exact else solution.margin._replace(floes=0)
    return amount(known, sign="+") if known else "level"


def verdict(move: ReviewedMove) -> str:
    """A move's mark, what it lost and the best move, in one sentence."""
    if not move.loss:
        return f"{move.move} loses nothing (proven)." if move.exact else f"No move looks better than {move.move}."
    mark = f"is {'an' if move.mark == 'inaccuracy' else 'a'} {move.mark}, which " if move.mark else ""
    chance = f" and {move.lost_chance:.0%} in chance" if move.lost_chance >= 0.01 else ""
    basis = f"(proven); {move.best} is best" if move.exact else f"(estimated); {move.best} looks best"
    return f"{move.move} {mark}loses {move._loss}{chance} {basis}."


def remark(move: ReviewedMove) -> str:
    """The verdict on a move and, if it has a mark, the reasons."""
    if not move.mark:
        return verdict(move)
    return f"{move.mark.capitalize()}{'' if move.exact else ', by estimate'}. Better: {move.why}"


def result(record: Record) -> str:
    """The winners' fish come first. Like the score cards, it leaves out the fish that penguins still stand on."""
    totals, winners = [score.fish for score in record.position.scores], record.winners
    seats = sorted(range(len(totals)), key=lambda seat: (seat not in winners, -totals[seat]) if winners else seat)
    fish = "-".join(str(totals[seat]) for seat in seats)
    names = " and ".join(player_name(record, player) for player in winners)
    if record.ending is not None:
        outcome = f"{names} {'won' if len(winners) == 1 else 'drew'}" if names else "nobody won"
        return f"The game was stopped at {fish} ({record.ending[:300]}), and {outcome}."
    if not winners:
        return f"The game is unfinished at {fish}."
    if len(winners) > 1:
        return f"{names} drew {fish}."
    return f"{names} won {fish}{' on floes' if totals.count(max(totals)) > 1 else ''}."


def _standing(record: Record, player: ReviewedPlayer) -> str:
    inaccuracies = f"{player.inaccuracies} inaccurac{'y' if player.inaccuracies == 1 else 'ies'}"
    return (
        f"{player_name(record, player.player)}: accuracy {player.accuracy:.0f}, average loss {player.average_loss:.1f} "
        f"fish, {inaccuracies}, {count(player.mistakes, 'mistake')}, {count(player.blunders, 'blunder')}."
    )


def _costliest(review: Findings) -> str:
    """The two that lost the most fish, proven or not, besides the one that decided the game."""
    worst = nlargest(2, (move for move in review.moves if move.loss), key=lambda move: (move.loss, gravity(move)))
    told = [
        _described(review.record, move) for move in worst if move != review.decisive and (move.mark or move is worst[0])
    ]
    if not told:
        return ""
    other = "other " if review.decisive in worst else ""
    return f"The costliest {other}{'moves were' if len(told) > 1 else 'move was'} {', and '.join(told)}."


def _decision(review: Findings) -> str:
    record, move = review.record, review.decisive
    if move:
        verb = "decided the game" if record.winners else "was the last turning point"
        subject = f"It is proven that this move {verb}" if review.decisive_exact else f"By estimate, this move {verb}"
        return f"{subject}: {_described(record, move)}."
    if not review.moves or record.ending is not None:
        return ""
    if review.decisive_exact:
        return "No move changed the outcome: it was the same with best play from the start."
    return "No single move was found that decided the game; more time may show one."


def _described(record: Record, move: ReviewedMove) -> str:
    text = f"move {move.number}, {move.move} by {player_name(record, move.player)}"
    if not move.loss:
        return f"{text}, which cost that player no fish"
    return f"{text}, which lost {move._loss} ({move.best} {'was' if move.exact else 'looks'} best)"
