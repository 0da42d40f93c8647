"""Replays of the Software-Challenge 2023: a state of the board for every turn, then the result."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._records.messages import Element, messages
from fishcore._records.record import Record
from fishcore._records.source import Fault

_TEAMS = ("ONE", "TWO")
_FIELDS = {"0": ".", "1": "1", "2": "2", "3": "3", "4": "4", "ONE": "A0", "TWO": "B0"}
_CAUSES = {
    "LEFT": "disconnection",
    "RULE_VIOLATION": "rule violation",
    "SOFT_TIMEOUT": "timeout",
    "HARD_TIMEOUT": "timeout",
}
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.0*)?")


@dataclass
class _Entry:
    """One side's line of the result."""

    name: str
    points: int
    cause: str
    reason: str


def replayed_games(chunks: Iterable[str]) -> Iterator[Record]:
    """The games in one or more replays. A game is yielded only once what follows shows it to be whole."""
    record: Record | None = None
    closed = False
    for message in messages(chunks):
        if message.name == "protocol":
            if record is None:
                raise Fault("the replay holds no state of the board", message.line)
            yield record
            record, closed = None, False
        elif message.attributes["class"] == "result":
            if record is None or closed:
                raise Fault("a result comes without a game", message.line)
            _close(record, message)
            closed = True
        elif record is None or closed:
            if record is not None:
                yield record
            record, closed = Record(_start(message.child("state"))), False
        else:
            _advance(record, message.child("state"))


def _start(state: Element) -> Position:
    cells = _board(state)
    if _turn(state) != 0 or "A0" in cells or "B0" in cells:
        raise Fault("the first state is not that of turn 0, so moves are missing", state.line)
    first = state.find("startTeam")
    turn = _team(first.text, first) if first else 0
    rows = "/".join("".join(cells[row : row + 8]) for row in range(0, 64, 8))
    try:
        return Position.parse(f"{rows} turn={PLAYER_LETTERS[turn]} place=4,4 rules=sc2023")
    except ValueError as error:
        raise Fault(str(error), state.line) from None


def _advance(record: Record, state: Element) -> None:
    """The state's own fish are never read: older servers wrote the final totals into every state."""
    turn, played = _turn(state), len(record.moves)
    if turn == played + 1:
        last = state.child("lastMove")
        source, target = last.find("from"), _cell(last.child("to"))
        try:
            record.play(Move.parse(f"{_cell(source)}-{target}" if source else target))
        except ValueError as error:
            raise Fault(f"move {turn}: {error}", last.line, type(error)) from None
    elif turn != played:  # a state may be sent twice
        raise Fault(f"turn {turn} follows turn {played}", state.line)
    for cell, recorded, expected in zip(CELL_NAMES, _board(state), _board_of(record.position), strict=True):
        if recorded != expected:
            cause = f"the board of turn {turn} has {recorded!r} on {cell}, where the moves leave {expected!r}"
            raise Fault(cause, state.line)


def _close(record: Record, result: Element) -> None:
    """Match points decide, since `winner` is missing after a timeout as well as after a draw."""
    entries = dict(_entry(entry) for entry in result.child("scores").all("entry"))
    if len(entries) != len(_TEAMS):
        raise Fault("the result needs an entry for each of ONE and TWO", result.line)
    sides = [entries[0], entries[1]]
    record.names = tuple(side.name for side in sides)
    most = max(side.points for side in sides)
    winners = tuple(player for player, side in enumerate(sides) if side.points == most > 0)
    endings = [
        f"{_CAUSES.get(side.cause, 'unknown fault')} by {letter}" + (f": {side.reason}" if side.reason else "")
        for letter, side in zip(PLAYER_LETTERS, sides, strict=False)
        if side.cause != "REGULAR"
    ]
    if endings:
        record.stop("; ".join(endings), winners=winners)
    elif not record.position.is_over:  # as when the game was paused at its last move
        record.stop("the replay lacks the end of the game", winners=winners)
    elif winners != record.winners:
        record.stop("the match points do not follow the fish", winners=winners)


def _entry(entry: Element) -> tuple[int, _Entry]:
    player, score = entry.child("player"), entry.child("score")
    points = score.child("part")
    return _team(player.attributes.get("team", ""), player), _Entry(
        name=player.attributes.get("name", ""),
        points=_number(points.text, "the match points", points),
        cause=score.attributes.get("cause", "REGULAR"),
        reason=score.attributes.get("reason", ""),
    )


def _board(state: Element) -> list[str]:
    board = state.child("board")
    rows = [row.all("field") for row in board.all("list")]
    if [len(row) for row in rows] != [8] * 8:
        raise Fault("the board is not eight lists of eight fields; is this another year's game?", board.line)
    fields = [field for row in rows for field in row]
    for field in fields:
        if field.text not in _FIELDS:
            raise Fault(f"a field is 0 to 4, ONE or TWO, not {field.text[:20]!r}", field.line)
    return [_FIELDS[field.text] for field in fields]


def _board_of(position: Position) -> list[str]:
    cells = {cell: str(fish) for cell, fish in position.ice.items()}
    for letter, penguins in zip(PLAYER_LETTERS, position.penguins, strict=False):
        cells |= dict.fromkeys(penguins, f"{letter}0")
    return [cells.get(cell, ".") for cell in CELL_NAMES]


def _cell(element: Element) -> str:
    """Moves use doubled coordinates: x is twice the column, and one more in the shifted rows."""
    x, y = (_number(element.attributes.get(axis, ""), axis, element) for axis in "xy")
    if not (0 <= x < 16 and 0 <= y < 8 and (x + y) % 2 == 0):
        raise Fault(f"x={x} y={y} is not a cell", element.line)
    return CELL_NAMES[8 * y + x // 2]


def _turn(state: Element) -> int:
    return _number(state.attributes.get("turn", ""), "turn", state)


def _team(text: str, element: Element) -> int:
    if text not in _TEAMS:
        raise Fault(f"a team is ONE or TWO, not {text[:20]!r}", element.line)
    return _TEAMS.index(text)


def _number(text: str, what: str, element: Element) -> int:
    if not _NUMBER.fullmatch(text.strip()):
        raise Fault(f"{what} must be a whole number, not {text[:20]!r}", element.line)
    return int(float(text))
