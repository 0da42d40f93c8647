"""Reviews as one HTML page, which needs no script and nothing from elsewhere."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._records.findings import COLUMNS, Review, ReviewedMove, amount, cells, player_name, title
from fishcore._records.graph import margin_graph
from fishcore._render.art import DEFINITIONS
from fishcore._render.drawing import position_svg
from fishcore._util.files import printable

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>Game review</title>
"""
_GRAPH_KEY = "Solid points are proven, hollow ones are estimates. Choose a point or a move to see its board."
_BOARD_KEY = "Each board is shown before its move. Green marks the best move, and dashed grey the one played instead."


def page_parts(reviews: Iterable[Review]) -> Iterator[str]:
    """The page in order, a game at a time, so that a long file need not be held in memory."""
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    yield f'{_HEAD}<style>\n{style}</style></head><body><svg class="art" aria-hidden="true">{DEFINITIONS}</svg>\n'
    for game, review in enumerate(reviews, 1):
        yield _article(review, f"game{game}-move")
    yield "</body></html>\n"


def _article(review: Review, anchor: str) -> str:
    record = review.record
    facts = " · ".join(f"{name}: {value}" for name, value in record.tags.items())
    notes = "".join(f'<p class="note">Note: {_text(note)}</p>' for note in review.notes)
    if review.decisive:
        lead = _figure(_move_board(review.decisive), _caption(review, review.decisive))
    else:
        lead = _figure(_board(record.position), "The last position")
    boards = [_figure(_board(record.start), "The start", f"{anchor}0")]
    boards += [_figure(_move_board(move), _caption(review, move), f"{anchor}{move.number}") for move in review.moves]
    boards.append(_figure(_board(record.position), "The last position"))
    return (
        f"<article><h1>{_text(title(record))}</h1>"
        + (f'<p class="key">{_text(facts)}</p>' if facts else "")
        + f'<p class="summary">{_text(review.summary)}</p>{_comment(record.comments.get(0))}{notes}'
        f'<div class="overview">{_figure(margin_graph(review, anchor), _GRAPH_KEY)}{lead}</div>\n'
        f'<h2>Moves</h2><div class="scroll">{_table(review, anchor)}</div>\n'
        f'<h2>Boards</h2><p class="key">{_BOARD_KEY}</p><div class="boards">{"".join(boards)}</div></article>\n'
    )


def _table(review: Review, anchor: str) -> str:
    rows = []
    for move in review.moves:
        number, player, played, *rest = cells(move)
        kinds = {"decisive": move is review.decisive, "mistake": bool(move.loss), "estimated": not move.exact}
        row = "".join(
            f"<td>{cell}</td>" for cell in (number, player, f'<a href="#{anchor}{number}">{played}</a>', *rest)
        )
        rows.append(f'<tr class="{" ".join(kind for kind in kinds if kinds[kind])}">{row}</tr>\n')
    head = "".join(f"<th>{column}</th>" for column in COLUMNS)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _caption(review: Review, move: ReviewedMove) -> str:
    verdict = f"lost {amount(move.loss)}; {move.best} was best" if move.loss else "lost nothing"
    return (
        f"<b>{move.number}. {move.move}</b> by <bdi>{_text(player_name(review.record, move.player))}</bdi> {verdict} "
        f"({'proven' if move.exact else 'estimated'}).{_comment(review.record.comments.get(move.number))}"
    )


def _figure(picture: str, caption: str, anchor: str = "") -> str:
    name = f' id="{anchor}"' if anchor else ""
    return f"<figure{name}>{picture}<figcaption>{caption}</figcaption></figure>\n"


def _move_board(move: ReviewedMove) -> str:
    return _board(move.position, move.best, move.move)


def _board(position: Position, best: Move | None = None, played: Move | None = None) -> str:
    """Without the shapes that every picture carries: the page has them once."""
    return position_svg(position, best=best, played=played).replace(DEFINITIONS, "")


def _comment(comment: str | None) -> str:
    return f"<blockquote>{'<br>'.join(map(_text, comment.splitlines()))}</blockquote>" if comment else ""


def _text(text: str) -> str:
    return escape(printable(text))
