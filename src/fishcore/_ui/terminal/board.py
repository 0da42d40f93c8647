"""A position in colour. Every floe carries its name, and nothing is told by colour alone."""

from collections.abc import Collection, Mapping, Sequence

from rich.text import Text

from fishcore._game.cells import PLAYER_LETTERS, board_cells
from fishcore._game.position import Position
from fishcore._util.text import chance_text, count

# From the 256-colour palette, which terminals' themes leave alone.
_PENGUINS = [f"bold color(231) on color({colour})" for colour in (160, 26, 136, 92)]
_OWNED = [f"color(234) on color({colour})" for colour in (217, 117, 222, 183)]
_FISH = {1: "color(166)", 2: "color(30)", 3: "color(162)", 4: "color(56)"}
_FLOE, _MARKED, _WATER = "color(240) on color(195)", "color(234) on color(228)", "color(31)"


def board_text(
    position: Position,
    fish_sign: str,
    marked: Collection[str] = (),
    owners: Mapping[str, int] | None = None,
    chances: Mapping[str, float] | None = None,
) -> Text:
    """The `marked` floes are lit, and those with `owners` are tinted in their colours. `chances` replace fish."""
    ice = position.ice
    penguins = {cell: player for player, cells in enumerate(position.penguins) for cell in cells}

    def cell_text(cell: str) -> Text:
        if cell in penguins:
            return Text(f" {cell} {PLAYER_LETTERS[penguins[cell]]}{ice[cell] or ' '} ", _PENGUINS[penguins[cell]])
        if cell not in ice:
            return Text("   ~   ", _WATER)
        fish = (f"{fish_sign * ice[cell]:3}", f"bold {_FISH[ice[cell]]}")
        style = _MARKED if cell in marked else _OWNED[owners[cell]] if owners and cell in owners else _FLOE
        if chances and cell in chances:
            return Text.assemble(f" {cell}", (f"{chance_text(chances[cell]):>4}", "bold"), style=style)
        return Text.assemble(f" {cell} " if ice[cell] < 4 else f" {cell}", fish, style=style)

    rows = [
        Text(" " * (4 if row % 2 else 0)) + Text(" ").join(map(cell_text, cells))
        for row, cells in enumerate(board_cells(position.size))
    ]
    return Text("\n\n").join(rows)


def scores_text(position: Position, names: Sequence[str]) -> Text:
    lines = []
    for player, (score, in_hand) in enumerate(zip(position.scores, position.in_hand, strict=True)):
        words = f" {score.fish:3} fish  {count(score.floes, 'floe'):8}  {names[player]}"
        if in_hand:
            words += f", {in_hand} to place"
        lines.append(Text.assemble((f" {PLAYER_LETTERS[player]} ", _PENGUINS[player]), words))
    return Text("\n").join(lines)
