"""The conversation of puzzles in a terminal."""

from collections.abc import Iterable
from functools import reduce

from fishcore._engine.wording import final_result
from fishcore._explain import Puzzle
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._ui.terminal.screen import QUIT, Screen

_HELP = """\
c3-f3   slide from c3 to f3
c3      show where the penguin on c3 can slide
moves   list every legal move
hint    name the penguin to move
answer  show the move, and why
board   draw the board again
next    skip this puzzle
quit    leave"""


class Session:
    def __init__(self) -> None:
        self._screen = Screen()

    def run(self, puzzles: Iterable[Puzzle]) -> None:
        try:
            for puzzle in puzzles:
                self._pose(puzzle)
        except EOFError:
            self._screen.say("")

    def _pose(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._moves: list[Move] = []
        self._screen.say(f'Puzzle ({puzzle.grade}): "{puzzle.position}"')
        self._show(puzzle.position)
        self._screen.say(puzzle.task, "bold")
        self._screen.say("Type a move, or: moves, hint, answer, next, help, quit.")
        done = False
        while not done:
            line = self._screen.ask(f"{PLAYER_LETTERS[puzzle.position.turn]} to move> ")
            try:
                done = self._obey(line.lower())
            except ValueError as mistake:
                self._screen.refuse(mistake)

    def _obey(self, line: str) -> bool:
        """Returns whether the puzzle is done with."""
        position = self._after(self._moves)
        if line in QUIT:
            raise EOFError
        if line in ("help", "?"):
            self._screen.say(_HELP)
        elif line == "moves":
            self._screen.list_moves(position)
        elif line == "board":
            self._show(position)
        elif line == "hint":
            source, target = (move := self._puzzle.hint(self._moves).move).source, move.target
            self._screen.say(f"Move the penguin on {source}." if source else f"Look at row {target[1]}.")
        elif line in ("answer", "why"):
            self._screen.explain(self._puzzle.hint(self._moves), self._names())
        elif line and line != "next" and not self._screen.show_slides(position, self._names(), Move.parse(line)):
            return self._attempt(Move.parse(line))
        return line == "next"

    def _attempt(self, move: Move) -> bool:
        attempt = self._puzzle.attempt([*self._moves, move])
        played = [*self._moves, move, *attempt.replies]
        if attempt.correct:
            self._moves = played
            self._show(self._after(played))
            self._screen.tell(str(attempt), "bold" if attempt.solved else None)
            return attempt.solved
        self._show(self._after([*self._moves, move, *attempt.replies[:1]]))
        self._screen.tell(str(attempt), "red")
        if len(attempt.replies) > 1:
            end = self._after(played)
            outcome = f" {final_result(end)}." if end.is_over else ""
            self._screen.tell(f"Best play goes on {' '.join(map(str, attempt.replies[1:]))}.{outcome}")
        self._screen.say(f"Try again from before {move}; type board to see it.")
        return False

    def _after(self, moves: list[Move]) -> Position:
        return reduce(Position.play, moves, self._puzzle.position)

    def _names(self) -> list[str]:
        start = self._puzzle.position
        return ["You" if player == start.turn else "Best defence" for player in range(start.players)]

    def _show(self, position: Position) -> None:
        self._screen.show(position, self._names())
