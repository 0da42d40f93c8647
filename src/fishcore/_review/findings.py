"""What a review found, as data and in words."""

import re
from copy import copy
from dataclasses import dataclass
from heapq import nlargest
from typing import Any

from fishcore._engine.solution import Solution
from fishcore._engine.wording import amount
from fishcore._explain.puzzles import Puzzle, grade_of
from fishcore._explain.verdicts import cost, lost
from fishcore._game.cells import PLAYER_LETTERS, seat_of
from fishcore._game.scores import LEVEL
from fishcore._records.game import FINDING, outcome, own_lines, player_name, start_warnings, title
from fishcore._records.record import Record
from fishcore._review.performance import COLUMNS, ReviewedPlayer, Tally, reviewed_player
from fishcore._review.reviewed_move import ReviewedMove
from fishcore._util.files import printable
from fishcore._util.plain import attributes
from fishcore._util.text import chance_text, count, table

SIGNS = {None: "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}  # as in chess
_PROVEN_REMARK = re.compile(rf"(?m)^{FINDING}(\w+\. Better: |.*\(proven\))")
_KEPT = "an earlier review in this game's comments proved moves that are only estimated here, so saving keeps that one"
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
        """Each player's accuracy, average loss and worst moves, by seat. Those who handed a seat over come last."""
        return tuple(reviewed_player(*who, moves) for who, moves in moves_by_player(self).items())

    @property
    def summary(self) -> str:
        """The result, the move that decided it and the costliest moves, in a few sentences."""
        return " ".join(filter(None, [result(self.record), _decision(self), _costliest(self)]))

    @property
    def notes(self) -> list[str]:
        """What the reader should know: warnings about the starting board, and about what the findings assume."""
        holds = {_GUARANTEE: any(move.coalition for move in self.moves), _KEPT: _proven_earlier(self)}
        return start_warnings(self.record) + [note for note in holds if holds[note]]

    def annotated(self) -> Record:
        """The game with the findings added to its comments, in place of those of an earlier review.

        An estimate never replaces a proof: if the earlier review of the same game proved more, it is kept whole.
        """
        record, kept = copy(self.record), _proven_earlier(self)
        if kept and re.search(f"{FINDING}.* {_score(record)}[. ]", record.comments.get(0, "")):
            return record
        proven = " ".join(str(move.number) for move in self.moves if move.exact)
        found = {0: [self.summary, *map(_standing, self.players), *[f"Proven moves: {proven}"] * bool(proven)]}
        found |= {move.number: [remark(move)] for move in self.moves if move.clear}
        for number in sorted({*record.comments, *found} - kept):
            lines = own_lines(record.comments.pop(number, None))
            lines += [FINDING + printable(line) for line in found.get(number, ())]
            if lines:
                record.comments[number] = "\n".join(lines)
        return record

    def puzzles(self, player: int | str | None = None) -> list[Puzzle]:
        """The blunders of one player, or of all, as puzzles in the order of the game."""
        players = self.record.start.players
        seats = range(players) if player is None else [seat_of("player", player, players)]
        return [
            Puzzle(
                move.position,
                move.best,
                grade_of(move.position, move.best),
                move.move,
                to_win=players == 2 and move.exact and move.margin <= LEVEL < move.best_margin,
                coalition=move.coalition,
            )
            for move in self.moves
            if move.mark == "blunder" and move.player in seats
        ]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `fishcore review --json` prints it."""
        return {
            **attributes(self.record, "start", "position", "names", "winners", "ending"),
            **attributes(self, "summary", "notes", "player", "decisive_exact"),
            "decisive": self.decisive.number if self.decisive else None,
            "moves": [move.to_dict() for move in self.moves],
            "margins": [{**solution.margin._asdict(), "exact": solution.exact} for solution in self.solutions],
            "chances": [solution.chance for solution in self.solutions],
            "players": [player.to_dict() for player in self.players],
        }

    def __str__(self) -> str:
        parts = [f"{printable(title(self.record))}\n{table(*move_rows(self))}", table(*player_rows(self))]
        for player in self.players:
            lines = (f"  {move.number}. {move.move}{SIGNS[move.mark]} Better: {move.why}" for move in player.worst)
            name = printable(player_name(player.player, player.name))
            parts += ["\n".join([f"The worst moves of {name}:", *lines])] if player.worst else []
        return "\n\n".join([*parts, printable(self.summary)])

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves: {printable(self.summary)}>"


def _proven_earlier(review: Findings) -> set[int]:
    """The moves that the findings in the record's comments prove, and that this review only estimates."""
    comments = review.record.comments
    listed = re.search(f"(?m)^{FINDING}Proven moves: (.*)", comments.get(0, ""))
    proven = {*listed[1].split()} if listed else set()
    return {
        move.number
        for move in review.moves
        if not move.exact and (str(move.number) in proven or _PROVEN_REMARK.search(comments.get(move.number, "")))
    }


def moves_by_player(review: Findings) -> dict[tuple[int, str], list[ReviewedMove]]:
    """By seat and name."""
    found: dict[tuple[int, str], list[ReviewedMove]] = {who: [] for who in enumerate(review.record.names)}
    for move in review.moves:
        found.setdefault((move.player, review.record.name_at(move.number)), []).append(move)
    return found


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
            "0" if move.best == move.move else lost(move) if move.clear else f"({lost(move)})",
            margin_words(after),
            chance_text(after.chance),
            "proven" if move.exact and after.exact else "estimated",
            f"{move.mark}{', already decided' * move.decided}" if move.mark else "",
        )
        for move, after in zip(review.moves, review.solutions[1:], strict=True)
    ]


def player_rows(review: Findings) -> list[tuple[str, ...]]:
    """The table of players, with its headings first."""
    rows: list[tuple[str, ...]] = [("Player", *COLUMNS)]
    return rows + [
        (printable(player_name(*who)), *Tally().add(moves).cells()) for who, moves in moves_by_player(review).items()
    ]


def margin_words(solution: Solution) -> str:
    if not solution.exact:
        return f"{solution.expected_fish:+.1f} fish"
    return amount(solution.margin, sign="+") if any(solution.margin) else "level"


def remark(move: ReviewedMove) -> str:
    """The verdict on a move and, if it has a mark, the reasons."""
    if not move.mark:
        return str(move)
    return f"{move.mark.capitalize()}{'' if move.exact else ', by estimate'}. Better: {move.why}"


def result(record: Record) -> str:
    names = [player_name(*seat) for seat in enumerate(record.names)]
    return f"{outcome(record, names)}{',' if record.winners else ' at'} {_score(record)}."


def _score(record: Record) -> str:
    """The winners' fish come first. Like the score cards, it leaves out the fish that penguins still stand on."""
    totals, winners = [score.fish for score in record.position.scores], record.winners
    seats = sorted(range(len(totals)), key=lambda seat: (seat not in winners, -totals[seat]) if winners else seat)
    return "-".join(str(totals[seat]) for seat in seats)


def _standing(player: ReviewedPlayer) -> str:
    inaccuracies = f"{player.inaccuracies} inaccurac{'y' if player.inaccuracies == 1 else 'ies'}"
    return (
        f"{player_name(player.player, player.name)}: accuracy {player.accuracy:.0f}, average loss "
        f"{player.average_loss:.1f} fish, {inaccuracies}, "
        f"{count(player.mistakes, 'mistake')}, {count(player.blunders, 'blunder')}."
    )


def _costliest(review: Findings) -> str:
    """The two that lost the most fish, proven or not, besides the one that decided the game."""
    worst = nlargest(2, (move for move in review.moves if move.clear), key=lambda move: (move.lost_fish, move.loss))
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
    text = f"move {move.number}, {move.move} by {player_name(move.player, record.name_at(move.number))}"
    if not move.clear:
        return f"{text}, which cost that player nothing"
    return f"{text}, which lost {cost(move)} ({move.best} {'was' if move.exact else 'looks'} best)"
