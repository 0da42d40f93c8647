import textwrap
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import position_argument, read_position
from fishcore._cli._output import echo_json
from fishcore._explain import why
from fishcore._util.errors import ArgumentError


@click.command("why")
@position_argument
@click.option("--move", metavar="MOVE", help="Explain this move.  [default: the best one]")
@_options.limits
@_options.coalition
@_options.json
@_options.svg
def command(words: tuple[str, ...], move: str | None, as_json: bool, svg: bool, **limits: Any) -> None:
    """Say what the best move does, and what another would cost.

    POSITION is its text, a file, or - for standard input. Without a limit the search takes up to a second.
    """
    if as_json and svg:
        raise ArgumentError("give only one of --json and --svg")
    position = read_position(*words)
    found = why(position, move, **limits)
    if as_json:
        echo_json(found.to_dict())
    elif svg:
        click.echo(found._repr_svg_())
    else:
        click.echo(f"{position.diagram()}\n\n{textwrap.fill(str(found), 100, break_on_hyphens=False)}")
