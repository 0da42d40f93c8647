from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import position_argument, read_position
from fishcore._cli._output import echo_json
from fishcore._engine.limits import SECONDS_TO_SOLVE, Time
from fishcore._engine.regions import Region, regions
from fishcore._explain.ice import region_map, region_words
from fishcore._explain.pictures import regions_svg
from fishcore._util.errors import ArgumentError


@click.command("regions")
@position_argument
@_options.time
@_options.json
@_options.svg
def command(words: tuple[str, ...], time: Time, as_json: bool, svg: bool) -> None:
    """Show who has which ice, and the best route through it.

    POSITION is its text, a file, or - for standard input. Without a limit the search takes up to 5 seconds.
    """
    if as_json and svg:
        raise ArgumentError("give only one of --json and --svg")
    position = read_position(*words)
    found = regions(position, time=SECONDS_TO_SOLVE if time is ... else time)
    if as_json:
        echo_json(list(map(_plain, found)))
    elif svg:
        click.echo(regions_svg(position, found))
    else:
        click.echo(f"{region_map(position, found)}\n" + ("" if found else "\nNo free floe can be reached."))
        for number, region in enumerate(found, 1):
            click.echo(f"#{number}  {region_words(position, region)}")
            if region.route:
                click.echo(f"    {'route' if region.exact else 'best route found'}: {' '.join(map(str, region.route))}")


def _plain(region: Region) -> dict[str, Any]:
    return {
        "floes": region.floes,
        "penguins": region.penguins,
        "players": region.players,
        "catch": region.catch and region.catch._asdict(),
        "upper": region.upper and region.upper._asdict(),
        "exact": region.exact,
        "route": None if region.route is None else list(map(str, region.route)),
    }
