"""The conversation of puzzles in a terminal."""

from collections.abc import Iterable
from functools import reduce

from fishcore._engine.wording import final_result
from fishcore._explain import Puzzle
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._ui.terminal.screen import Screen

_HELP = """\
c3-f3   slide from c3 to f3
c3      show where the penguin on c3 can slide
moves   list every legal move
hint    name the penguin to move
answer  show the move, and why
board   draw the board again
next    skip this puzzle
quit    leave"""


def pose(puzzles: Iterable[Puzzle]) -> None:
    screen = Screen(_HELP)
    try:
        for puzzle in puzzles:
            _pose(puzzle, screen)
    except EOFError:
        screen.say("")


def _pose(puzzle: Puzzle, screen: Screen) -> None:
    moves: list[Move] = []
    start, solved = puzzle.position, False

    def after(*more: Move) -> Position:
        return reduce(Position.play, [*moves, *more], start)

    def hint() -> None:
        move = puzzle.hint(moves).move
        screen.say(f"Move the penguin on {move.source}." if move.source else f"Look at row {move.target[1]}.")

    def answer() -> None:
        screen.explain(puzzle.hint(moves))

    def take(move: Move) -> None:
        nonlocal solved
        attempt = puzzle.attempt([*moves, move])
        solved, end = attempt.solved, after(move, *attempt.replies)
        screen.show(end if attempt.correct else after(move, *attempt.replies[:1]))
        screen.tell(str(attempt), "bold" if solved else None if attempt.correct else "red")
        if attempt.correct:
            moves.extend([move, *attempt.replies])
            return
        if len(attempt.replies) > 1:
            outcome = f" {final_result(end)}." if end.is_over else ""
            screen.tell(f"Best play goes on {' '.join(map(str, attempt.replies[1:]))}.{outcome}")
        screen.say(f"Try again from before {move}; type board to see it.")

    screen.names = ["You" if player == start.turn else "Best defence" for player in range(start.players)]
    screen.say(f'Puzzle ({puzzle.grade}): "{start}"')
    screen.show(start)
    screen.say(puzzle.task, "bold")
    screen.say("Type a move, or: moves, hint, answer, next, help, quit.")
    while not solved and (line := input(f"{PLAYER_LETTERS[start.turn]} to move> ").strip().lower()) != "next":
        screen.obey(line, after(), take, hint=hint, answer=answer, why=answer)
