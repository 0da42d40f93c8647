"""Reviews as one HTML page, which needs no script and nothing from elsewhere."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from fishcore._records.game import own_lines, player_name, title
from fishcore._render.art import DEFINITIONS
from fishcore._render.drawing import position_svg
from fishcore._review.findings import SIGNS, Findings, move_rows, player_rows, remark
from fishcore._review.graph import margin_graph
from fishcore._review.overview import Overview, solve_command
from fishcore._review.reviewed_move import ReviewedMove
from fishcore._util.files import printable

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>Game review</title>
"""
_GRAPH_KEY = "Solid points are proven, hollow ones are estimates. Choose a point or a move to see its board."
_BOARD_KEY = "Each board is shown before its move. Green marks the best move, and dashed grey the one played instead."
_WHY_KEY = (
    "Green marks the best move, and dashed grey the one played. Tinted floes are those that the best move seals off. "
    "A red ring marks a penguin that it traps or, if dashed, shuts out. A red arrow is the threat that it meets, and "
    "an orange one the answer to the move played."
)


def page_parts(articles: Iterable[str], overview: Overview | None = None) -> Iterator[str]:
    """The page in order, so that a long file need not be held in memory. The overview of several games leads."""
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    yield f'{_HEAD}<style>\n{style}</style></head><body><svg class="art" aria-hidden="true">{DEFINITIONS}</svg>\n'
    if overview and overview.games > 1:
        yield _overview(overview)
    yield from articles
    yield "</body></html>\n"


def article(review: Findings, game: int) -> str:
    """One review, as the page's `game`th."""
    record, anchor = review.record, f"game{game}-move"
    facts = " · ".join(f"{name}: {value}" for name, value in record.tags.items())
    notes = "".join(f'<p class="note">Note: {_text(note)}</p>' for note in review.notes)
    last = _figure(position_svg(record.position), "The last position")
    lead = _move_figure(review, review.decisive) if review.decisive else last
    boards = [_figure(position_svg(record.start), "The start", f"{anchor}0")]
    boards += [*(_move_figure(review, move, f"{anchor}{move.number}") for move in review.moves), last]
    return (
        f"<article><h1>{_text(title(record))}</h1>"
        + (f'<p class="key">{_text(facts)}</p>' if facts else "")
        + f'<p class="summary">{_text(review.summary)}</p>{_comment(record.comments.get(0))}{notes}'
        f'<div class="overview">{_figure(margin_graph(review, anchor), _GRAPH_KEY)}{lead}</div>\n'
        f"<h2>Players</h2>{_plain_table(player_rows(review))}{_worst_moves(review)}"
        f"<h2>Moves</h2>{_move_table(review, anchor)}"
        f'<h2>Boards</h2><p class="key">{_BOARD_KEY}</p><div class="boards">{"".join(boards)}</div></article>\n'
    )


def _overview(overview: Overview) -> str:
    parts = [
        f'<header><h1>Summary</h1><p class="summary">{_text(overview.results())}</p>{_plain_table(overview.rows())}'
    ]
    for name, worst in overview.worst().items():
        figures = (
            _figure(
                move.why._svg(),
                f'<a href="#game{game}-move{move.number}">{_text(place)}, move {move.number}</a>: {_text(remark(move))}'
                f"<code>{_text(solve_command(move))}</code>",
            )
            for game, place, move in worst
        )
        parts.append(f'<h2>The worst moves of <bdi>{_text(name)}</bdi></h2><div class="worst">{"".join(figures)}</div>')
    return "".join(parts) + f'<p class="key">{_WHY_KEY}</p>' * bool(overview.worst()) + "</header>\n"


def _worst_moves(review: Findings) -> str:
    moves = [move for player in review.players for move in player.worst]
    figures = "".join(_figure(move.why._svg(), _caption(review, move)) for move in moves)
    return f'<h2>The worst moves</h2><p class="key">{_WHY_KEY}</p><div class="worst">{figures}</div>\n' if moves else ""


def _move_table(review: Findings, anchor: str) -> str:
    headings, *rows = move_rows(review)
    lines = []
    for move, (number, player, played, *rest) in zip(review.moves, rows, strict=True):
        kinds = {"decisive": move is review.decisive, move.mark: bool(move.mark), "estimated": not move.exact}
        link = f'<a href="#{anchor}{number}">{played}</a>{SIGNS[move.mark]}'
        lines.append(_row([number, player, link, *rest], " ".join(kind for kind in kinds if kind and kinds[kind])))
    return _table(headings, lines)


def _plain_table(rows: Sequence[Sequence[str]]) -> str:
    return _table(rows[0], [_row(map(_text, row)) for row in rows[1:]])


def _table(headings: Iterable[str], rows: Iterable[str]) -> str:
    head = "".join(f"<th>{_text(heading)}</th>" for heading in headings)
    return f'<div class="scroll"><table><thead><tr>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table></div>\n'


def _row(cells: Iterable[str], kind: str = "") -> str:
    return f'<tr class="{kind}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>\n'


def _caption(review: Findings, move: ReviewedMove) -> str:
    name = player_name(move.player, review.record.name_at(move.number))
    heading = f"<b>{move.number}. {move.move}{SIGNS[move.mark]}</b> by <bdi>{_text(name)}</bdi>"
    return f"{heading}. {_text(remark(move))}{_comment(review.record.comments.get(move.number))}"


def _move_figure(review: Findings, move: ReviewedMove, anchor: str = "") -> str:
    return _figure(position_svg(move.position, best=move.best, played=move.move), _caption(review, move), anchor)


def _figure(picture: str, caption: str, anchor: str = "") -> str:
    name = f' id="{anchor}"' if anchor else ""
    bare = picture.replace(DEFINITIONS, "")  # the shapes that every picture carries: the page has them once
    return f"<figure{name}>{bare}<figcaption>{caption}</figcaption></figure>\n"


def _comment(comment: str | None) -> str:
    lines = "\n".join(own_lines(comment)).splitlines()
    return f"<blockquote>{'<br>'.join(map(_text, lines))}</blockquote>" if lines else ""


def _text(text: str) -> str:
    return escape(printable(text))
