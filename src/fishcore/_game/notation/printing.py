"""Writes a position as its text and as a diagram."""

from fishcore import _core
from fishcore._game.cells import PLAYER_LETTERS, cells_in


def position_text(state: _core.Position) -> str:
    return "/".join("".join(row) for row in _rows(state)) + " " + _fields(state)


def position_diagram(state: _core.Position) -> str:
    """The letters above belong to the odd rows, and those below to the shifted even rows."""

    def line(label: object, shifted: bool, cells: list[str]) -> str:
        return f"{label:1}  {'  ' * shifted}{''.join(f'{cell:>2}  ' for cell in cells)}".rstrip()

    letters = list("abcdefgh")
    rows = [line(number, number % 2 == 0, row) for number, row in enumerate(_rows(state), 1)]
    return "\n".join([line("", False, letters), *rows, line("", True, letters), _fields(state)])


def _rows(state: _core.Position) -> list[list[str]]:
    fish = state.fish
    cells = [".1234"[here] for here in fish]
    for letter, penguins in zip(PLAYER_LETTERS, state.penguins, strict=False):
        for cell in cells_in(penguins):
            cells[cell] = f"{letter}{fish[cell]}"
    return [cells[start : start + 8] for start in range(0, 64, 8)]


def _fields(state: _core.Position) -> str:
    place, fish, floes = (",".join(map(str, numbers)) for numbers in (state.hand, *zip(*state.taken, strict=True)))
    rules = "sc2023" if state.sc2023 else "classic"
    return f"turn={PLAYER_LETTERS[state.turn]} place={place} fish={fish} floes={floes} rules={rules}"
