import click

from fishcore._cli import _options
from fishcore._cli._boards import position_argument, read_position
from fishcore._cli._output import echo_json
from fishcore._engine.limits import SECONDS_TO_SOLVE, Time
from fishcore._engine.regions import Region, regions
from fishcore._game.cells import PLAYER_LETTERS, board_cells
from fishcore._game.position import Position
from fishcore._render.drawing import region_words, regions_svg
from fishcore._util.errors import ArgumentError
from fishcore._util.plain import attributes

_SHOWN = ("floes", "penguins", "players", "catch", "upper", "exact", "route")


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
        echo_json([attributes(region, *_SHOWN) for region in found])
    elif svg:
        click.echo(regions_svg(position, found))
    else:
        click.echo(f"{_map(position, found)}\n" + ("" if found else "\nNo free floe can be reached."))
        for number, region in enumerate(found, 1):
            click.echo(f"#{number}  {region_words(region)}")
            if region.route:
                click.echo(f"    {'route' if region.exact else 'best route found'}: {' '.join(map(str, region.route))}")


def _map(position: Position, regions: list[Region]) -> str:
    """The diagram with its region's number on each free floe, and `-` on one that nobody can reach."""
    signs = dict.fromkeys(position.ice, "-")
    signs |= {cell: f"#{number}" for number, region in enumerate(regions, 1) for cell in region.floes}
    signs |= {cell: letter for letter, cells in zip(PLAYER_LETTERS, position.penguins, strict=False) for cell in cells}
    above, *_, below, _ = position.diagram().splitlines()
    rows = (
        f"{number} {'  ' * (number % 2 == 0)}{' '.join(signs.get(cell, '.').rjust(3) for cell in cells)}"
        for number, cells in enumerate(board_cells(position.size), 1)
    )
    return "\n".join([above, *rows, below])
