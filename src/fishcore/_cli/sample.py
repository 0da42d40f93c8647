from typing import Any

import click

from fishcore._cli import _options
from fishcore._engine.sampling import sample


@click.command("sample")
@_options.number("--floes", default=34, show_default=True, help="Free floes in each position.")
@click.option("--count", type=click.IntRange(1), metavar="N", default=1, help="Positions, with seeds from --seed up.")
@_options.players
@_options.seed
@_options.dealing
def command(count: int, seed: int | None, **options: Any) -> None:
    """Print positions from games between good engines, one to a line."""
    for number in range(count):
        click.echo(sample(seed=None if seed is None else seed + number, **options))
