"""Writes a position as its text and as a diagram."""

from fishcore import _core
from fishcore._game.cells import FULL_SIZE, PLAYER_LETTERS, cells_in
from fishcore._game.layout import size_text


def position_text(state: _core.Position) -> str:
    """A small board has all eight rows too, so that a program which reads the text need not know about sizes."""
    return "/".join("".join(row) for row in _rows(state)) + " " + _fields(state)


def position_diagram(state: _core.Position) -> str:
    """The letters above belong to the first row, and those below to the last. The even rows are shifted."""

    def line(label: object, shifted: bool, cells: list[str]) -> str:
        return f"{label:1}  {'  ' * shifted}{''.join(f'{cell:>2}  ' for cell in cells[:columns])}".rstrip()

    (height, columns), letters = state.size, list("abcdefgh")
    rows = [line(number, number % 2 == 0, row) for number, row in enumerate(_rows(state)[:height], 1)]
    return "\n".join([line("", False, letters), *rows, line("", height % 2 == 0, letters), _fields(state)])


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
    size = "" if state.size == FULL_SIZE else f" size={size_text(state.size)}"
    return f"turn={PLAYER_LETTERS[state.turn]} place={place} fish={fish} floes={floes} rules={rules}{size}"
