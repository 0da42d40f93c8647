import click

from fishcore._cli import _options
from fishcore._cli._boards import position_argument, read_position
from fishcore._engine.wording import final_result
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._render.drawing import position_svg
from fishcore._util.text import count


@click.command("show")
@position_argument
@_options.svg
def command(words: tuple[str, ...], svg: bool) -> None:
    """Draw a position.

    POSITION is its text, a file, or - for standard input. It may also be a game.
    """
    position = read_position(*words)
    verb, moves = "place" if position.in_hand[position.turn] else "slide", len(position.legal_moves())
    state = f"{PLAYER_LETTERS[position.turn]} to {verb}, with {count(moves, 'legal move')}"
    if position.is_over:
        state = f"The game is over: {final_result(position)}"
    # As a comment, so that the output still reads as a position.
    click.echo(position_svg(position) if svg else f"{position.diagram()}\n# {state}")
