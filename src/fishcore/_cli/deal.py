import click

from fishcore._cli import _options
from fishcore._game.deal import deal


@click.command("deal")
@_options.players
@_options.seed
@_options.rules
@_options.even
@_options.first_row
def command(players: int, seed: int | None, rules: str, even: bool, first_row: int) -> None:
    """Deal a new board, and print its text."""
    click.echo(deal(players=players, seed=seed, rules=rules, even=even, first_row=first_row))
