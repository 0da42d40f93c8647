"""Lays a position's text out as it lies on the table."""

import re

from fishcore._game.cells import Size


def diagram_of(text: str, size: Size) -> str:
    """The letters above belong to the first row, and those below to the last. The even rows are shifted."""

    def line(label: object, shifted: bool, row: str) -> str:
        cells = re.findall("[A-D]?.", row)[:columns]
        return f"{label:1}  {'  ' * shifted}{''.join(f'{cell:>2}  ' for cell in cells)}".rstrip()

    (height, columns), (board, fields) = size, text.split(" ", 1)
    rows = [line(number, number % 2 == 0, row) for number, row in enumerate(board.split("/")[:height], 1)]
    return "\n".join([line("", False, "abcdefgh"), *rows, line("", height % 2 == 0, "abcdefgh"), fields])
