"""Replays of the Software-Challenge 2023: a state of the board for every turn, then the result."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.notation.elements import Element, Fault
from fishcore._game.notation.states import (
    TEAMS,
    number_in,
    state_cells,
    state_fish,
    state_text,
    state_turn,
    team_number,
)
from fishcore._game.position import Position
from fishcore._records.game import Game
from fishcore._records.messages import messages

_CAUSES = {
    "LEFT": "disconnection",
    "RULE_VIOLATION": "rule violation",
    "SOFT_TIMEOUT": "timeout",
    "HARD_TIMEOUT": "timeout",
}


def replayed_games(chunks: Iterable[str]) -> Iterator[Game]:
    """The games in one or more replays. A game is yielded only once what follows shows it to be whole."""
    game: _Replay | None = None
    closed = False
    for message in messages(chunks):
        if message.name == "protocol":
            if game is None:
                raise Fault("the replay holds no state of the board", message.line)
            yield game.record
            game, closed = None, False
        elif message.attributes["class"] == "result":
            if game is None or closed:
                raise Fault("a result comes without a game", message.line)
            _close(game.record, message)
            closed = True
        elif game is None or closed:
            if game is not None:
                yield game.record
            game, closed = _Replay(message.child("state")), False
        else:
            game.advance(message.child("state"))


class _Replay:
    """A replay's states so far. The `first` is not that of turn 0 if the server loaded a saved game."""

    def __init__(self, first: Element) -> None:
        self._first = self._last = first
        self._played = Game(self._start((0, 0)))

    def advance(self, state: Element) -> None:
        turn, previous = state_turn(state), state_turn(self._last)
        if turn == previous + 1:
            last = state.child("lastMove")
            source, target = last.find("from"), _cell(last.child("to"))
            try:
                self._played.play(Move.parse(f"{_cell(source)}-{target}" if source else target))
            except ValueError as error:
                raise Fault(f"move {len(self._played.moves) + 1}: {error}", last.line, type(error)) from None
        elif turn != previous:  # a state may be sent twice
            raise Fault(f"turn {turn} follows turn {previous}", state.line)
        for cell, recorded, expected in zip(
            CELL_NAMES, state_cells(state), _board_of(self._played.position), strict=True
        ):
            if recorded != expected:
                cause = f"the board of turn {turn} has {recorded!r} on {cell}, where the moves leave {expected!r}"
                raise Fault(cause, state.line)
        self._last = state

    @cached_property
    def record(self) -> Game:
        """The fish at the start are counted back from the last state: old servers wrote its totals into every one."""
        if not state_turn(self._first):
            return self._played
        one, two = (
            total - caught.fish
            for total, caught in zip(state_fish(self._last), self._played.position.scores, strict=True)
        )
        if min(one, two) < 0:
            raise Fault("the last state has fewer fish than its moves have taken", self._last.line)
        return Game(self._start((one, two)), self._played.moves)

    def _start(self, fish: tuple[int, int]) -> Position:
        try:
            return Position.parse(state_text(self._first, fish))
        except ValueError as error:
            raise Fault(str(error), self._first.line) from None


def _close(record: Game, result: Element) -> None:
    """Match points decide, since `winner` is missing after a timeout as well as after a draw."""
    names, points, endings = {}, {}, {}
    for entry in result.child("scores").all("entry"):
        player, score = entry.child("player"), entry.child("score")
        team, part = team_number(player.attributes.get("team", ""), player), score.child("part")
        names[team], points[team] = player.attributes.get("name", ""), number_in(part.text, "the match points", part)
        if (cause := score.attributes.get("cause", "REGULAR")) != "REGULAR":
            reason = f": {score.attributes['reason']}" if score.attributes.get("reason") else ""
            endings[team] = f"{_CAUSES.get(cause, 'unknown fault')} by {PLAYER_LETTERS[team]}{reason}"
    if len(names) != len(TEAMS):
        raise Fault("the result needs an entry for each of ONE and TWO", result.line)
    record.names = names[0], names[1]
    winners = tuple(team for team in (0, 1) if points[team] == max(points.values()) > 0)
    if endings:
        record.stop("; ".join(endings[team] for team in sorted(endings)), winners=winners)
    elif not record.position.is_over:  # as when the game was paused at its last move
        record.stop("the replay lacks the end of the game", winners=winners)
    elif winners != record.winners:
        record.stop("the match points do not follow the fish", winners=winners)


def _board_of(position: Position) -> list[str]:
    cells = {cell: str(fish) for cell, fish in position.ice.items()}
    for letter, penguins in zip(PLAYER_LETTERS, position.penguins, strict=False):
        cells |= dict.fromkeys(penguins, f"{letter}0")
    return [cells.get(cell, ".") for cell in CELL_NAMES]


def _cell(element: Element) -> str:
    """Moves use doubled coordinates: x is twice the column, and one more in the shifted rows."""
    x, y = (number_in(element.attributes.get(axis, ""), axis, element) for axis in "xy")
    if not (0 <= x < 16 and 0 <= y < 8 and (x + y) % 2 == 0):
        raise Fault(f"x={x} y={y} is not a cell", element.line)
    return CELL_NAMES[8 * y + x // 2]
