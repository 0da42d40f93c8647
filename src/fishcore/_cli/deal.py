from typing import Any

import click

from fishcore._cli import _options
from fishcore._game.deal import deal


@click.command("deal")
@_options.players
@_options.seed
@_options.dealing
def command(**options: Any) -> None:
    """Deal a new board, and print its text."""
    click.echo(deal(**options))
