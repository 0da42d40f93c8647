"""The regions of a position, in words and as a map."""

from collections.abc import Sequence

from fishcore._engine.regions import Region
from fishcore._game.cells import PLAYER_LETTERS, board_cells, together
from fishcore._game.position import Position
from fishcore._util.text import count


def region_words(position: Position, region: Region) -> str:
    ice = position.ice
    size = f"{count(len(region.floes), 'floe')} with {sum(ice[cell] for cell in region.floes)} fish"
    if region.catch is None or region.upper is None:
        return f"{size}, contested by {together(region.players)}"
    least, most = region.catch.fish, region.upper.fish
    return f"{size}, of which {together(region.players)} catches {least if least == most else f'{least} to {most}'}"


def region_map(position: Position, regions: Sequence[Region]) -> str:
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
