"""Finds the board's rows among the lines, and refuses those whose cells or alignment are in doubt."""

import re
from itertools import pairwise
from typing import NamedTuple

from fishcore._game.cells import FULL_SIZE, Size
from fishcore._game.layout import miscount, written_size
from fishcore._game.notation.fields import refuse_stray_field
from fishcore._game.notation.lines import Line
from fishcore._util.errors import NotationError, quoted

# Spreadsheets, data frames and NumPy write 1 as 1.0, 1.00 or 1E+00. Without an exponent that could also be a floe and
# some water, so it must then fill a field of its own.
_DECIMAL = r"(?<=[,;\t])[0-4]\.0{1,4}(?![^,;\t])|^[0-4]\.0{1,4}(?=[,;\t])"
_EXPONENT = r"""(?<![^ \t,;|"'])[0-4](?:\.0+)?[Ee][+-]?0+(?![^ \t,;|"'])"""
_TOKEN = re.compile(
    rf"""(?P<cell>(?P<number>{_DECIMAL}|{_EXPONENT})|[A-Da-d][0-4]|[0-4.…-])|[A-Da-d][5-9]|[^ \t,;|"']"""
)
_DIGIT_PAIRS = re.compile(r"""[0-9]{2}(?:[ \t,;|"']+[0-9]{2})+""")
_SEGMENT = re.compile("[^/]+")
_DELIMITER = re.compile("[\t,;|]")
_LABEL = re.compile(r"""[ \t,;|"']*([1-8])(?:[:)]|(?P<dot>\.)(?=[ \t])|(?=[ \t,;|"']))""")
_FENCE = re.compile(r"\s*```\w*\s*")
_TABLE_RULE = re.compile(r"\s*\|(?: *:?-{3,}:? *\|)+\s*")
_ABOUT_THE_GAME = re.compile(
    r"(?i)\b(to (move|play)|[a-d]'s (move|turn)|turn|scores?|sc2023|[34] players|(fish|floes|place|players):? *[0-9])"
)


class Cell(NamedTuple):
    text: str
    start: int
    end: int
    valid: bool


class Row(NamedTuple):
    line: Line
    start: int  # where the row may begin, so that its indentation is what lies from here to its first cell
    cells: list[Cell]


def find_rows(lines: list[Line], size: Size) -> tuple[list[Row], list[str]]:
    """The rows, all of valid cells, and notes on whatever had to be assumed."""
    typed, lines = lines, [line for line in lines if not _is_furniture(line.text, size[1])]
    by_line = [_rows_in(line) for line in lines]
    written = _written_size([row for rows in by_line for row in rows], size)
    titles = _count_titles(lines, by_line, written)
    notes = []
    for line in lines[:titles]:
        refuse_stray_field(line, title=True)
        if _ABOUT_THE_GAME.search(line.text):
            notes.append(f"line {line.number} was skipped as a title; only fields such as turn=B and fish=30,28 count")
    for line in lines[titles:]:
        refuse_stray_field(line, title=False)
    rows = [row for rows in by_line[titles:] for row in rows]
    if written[0] > 1 or len(typed) > len(lines):  # a lone row's 1 is a floe, unless the columns are labelled too
        rows = _without_labels(rows, written)
    if not rows:
        raise NotationError("the text holds no board, only comments or fields")
    _refuse_square_grid(rows[: written[0]])
    for number, row in enumerate(rows[: written[0]], 1):
        _check_cells(row, number)
    _check_count(rows, written)
    for row in rows:
        _check_gaps(row)
    return rows, notes


def check_alignment(rows: list[Row]) -> list[str]:
    """Compare the rows' indentation with how they are read, once their lengths are known to fit."""
    if len({row.line.number for row in rows}) < len(rows) or len(rows) < 3:
        return []
    # Row 1 is left out, as pasting often strips its indentation.
    odd_out = all(_is_right_of(odd, even) for odd in rows[2::2] for even in rows[1::2])
    lengths = [len(row.cells) for row in rows[:2]]
    if lengths[0] == lengths[1]:
        steps = list(pairwise(rows[1:]))
        slants = all(_is_right_of(b, a) for a, b in steps) or all(_is_right_of(a, b) for a, b in steps)
        if odd_out or (slants and len(steps) > 1):
            cause = "the indentation shows another grid: with rows of one length, it is rows 2, 4, 6 and 8"
            cause += " that lie half a cell to the right, unless the field shifted=odd is given"
            raise rows[2].line.error(rows[2].cells[0].start, cause)
        return []
    short = rows[lengths.index(7) :: 2]
    empties = [len(re.findall("[,;]", _margin(row))) for row in short]
    for row, count in zip(short, empties, strict=True):
        if count != empties[0]:
            cause = "the rows of seven start in different columns; if an empty cell is water, write 0 or - in it"
            raise row.line.error(row.cells[0].start, cause)
    if odd_out if lengths[0] == 8 else shows_shift(rows):
        return ["the rows of eight are indented, but were read as in the boxed game, with the rows of seven set in"]
    return []


def shows_shift(rows: list[Row]) -> bool:
    """Whether the even rows are indented."""
    return all(_is_right_of(even, odd) for odd in rows[2::2] for even in rows[1::2])


def _is_furniture(text: str, columns: int) -> bool:
    """Column letters, a fence of Markdown, or the rule of a table."""
    if _TABLE_RULE.fullmatch(text):
        return text.count("|") > min(7, columns)
    letters = re.sub(r"\W", "", text).lower()
    return letters in ("abcdefg", "abcdefgh", "abcdefgh"[:columns]) or bool(_FENCE.fullmatch(text))


def _written_size(rows: list[Row], size: Size) -> Size:
    labels = "".join(label[1] if (label := _LABEL.match(row.line.text, row.start)) else "?" for row in rows)
    numbered = labels.endswith(("12345678", "12345678"[: size[0]]))
    return written_size([len(row.cells) - numbered for row in rows], size)


def _is_valid(row: Row) -> bool:
    return all(cell.valid for cell in row.cells)


def _rows_in(line: Line) -> list[Row]:
    rows = (_row(line, *segment.span()) for segment in _SEGMENT.finditer(line.text))
    return [row for row in rows if row.cells]


def _row(line: Line, start: int, end: int) -> Row:
    cells = []
    for token in _TOKEN.finditer(line.text, start, end):
        text = token[0][0] if token["number"] else token[0]
        texts = "..." if text == "…" else [text]  # a word processor joins three dots
        cells += [Cell(text, *token.span(), valid=bool(token["cell"])) for text in texts]
    return Row(line, start, cells)


def _count_titles(lines: list[Line], by_line: list[list[Row]], size: Size) -> int:
    """A line that could be a row is never skipped, and one with a slip in it only if a whole board follows."""
    height, columns = size
    left = sum(map(len, by_line))
    for count, (line, rows) in enumerate(zip(lines, by_line, strict=True)):
        left -= len(rows)
        cells = [cell for row in rows for cell in row.cells]
        if left < height:
            is_title = left > 0 and 2 * sum(cell.valid for cell in cells) <= len(cells)
        else:
            underline = count > 0 and line.text.strip() == "-" * len(lines[count - 1].text.strip())
            is_title = underline or not any(-2 <= len(row.cells) - columns <= 1 and _is_valid(row) for row in rows)
        if not is_title:
            return count
    return len(lines)


def _without_labels(rows: list[Row], size: Size) -> list[Row]:
    """Rows may be numbered, as in a diagram. No cell is 5 to 8; fewer rows show it by their order and length."""
    labels = [_LABEL.match(row.line.text, row.start) for row in rows]
    in_order = len(rows) == size[0] and all(
        label and label[1] == str(number) and len(row.cells) > size[1]
        for number, (row, label) in enumerate(zip(rows, labels, strict=True), 1)
    )
    if not in_order and sum(label is not None and label[1] in "5678" for label in labels) < 2:
        return rows
    dotted = all(label and label["dot"] for label in labels)
    bare = []
    for number, (row, label) in enumerate(zip(rows[:8], labels, strict=False), 1):
        if not label or label[1] != str(number):
            raise row.line.error(row.cells[0].start, f"the rows are numbered, and row {number} should come here")
        start = label.start("dot") if label["dot"] and not dotted else label.end()
        bare.append(Row(row.line, start, [cell for cell in row.cells if cell.start >= start]))
        if not bare[-1].cells:
            raise row.line.error(start, f"row {number} has no cells")
    return bare + rows[8:]


def _refuse_square_grid(rows: list[Row]) -> None:
    """Courses set a version of the game on squares, where a cell is a digit for its fish and one for its penguin."""
    if all(_DIGIT_PAIRS.fullmatch(row.line.text, row.cells[0].start, row.cells[-1].end) for row in rows):
        cause = "every cell has two digits, as on a square grid; fishcore plays on hexagons, with one digit to a floe"
        raise rows[0].line.error(rows[0].cells[0].start, cause)


def _check_cells(row: Row, number: int) -> None:
    for place, cell in enumerate(row.cells, 1):
        if cell.valid:
            continue
        if cell.text in "ABCDabcd":
            cause = f"needs the digit of the fish under it, as in {cell.text.upper()}1"
        elif cell.text[-1] in "56789":
            cause = "is not a cell: a floe holds one to four fish"
        else:
            cause = "is not a cell: write 1 to 4 for a floe, . or 0 or - for water, and A1 for a penguin on one fish"
        raise row.line.error(cell.start, f"row {number}, cell {place}: {quoted(cell.text)} {cause}")


def _check_count(rows: list[Row], size: Size) -> None:
    height = size[0]
    if len(rows) < height:
        cause = f"{miscount(len(rows), size)}: give each a line or join them with /, rows of water too"
        if size == FULL_SIZE:
            cause += "; a smaller board must state its rows and columns, as in size=5x6"
        raise rows[-1].line.error(rows[-1].cells[-1].end, cause)
    if len(rows) > height:
        extra = rows[height]
        cause = "text after the board must be a field such as turn=A, or begin with #"
        if _is_valid(extra):
            cause = f"{miscount(len(rows), size)}: begin a line with # if it is a title or a note"
        raise extra.line.error(extra.cells[0].start, cause)


def _check_gaps(row: Row) -> None:
    gaps = [(left, right, row.line.text[left.end : right.start]) for left, right in pairwise(row.cells)]
    # The same number of empty cells everywhere is a spreadsheet's way of drawing the hexagons.
    counts = [len(_DELIMITER.findall(gap.replace("\t", "") if gap.strip() else gap)) for _, _, gap in gaps]
    for (left, _, _), count in zip(gaps, counts, strict=True):
        if count > max(1, min(counts)):
            raise row.line.error(left.end + 1, "an empty cell may be water or a slip: write 0 or - for water")
    if sum(bool(gap) for _, _, gap in gaps) >= 4:
        for left, right, gap in gaps:
            if not gap and left.start != right.start and len(left.text + right.text) == 2:
                both = quoted(left.text + right.text)
                raise row.line.error(left.start, f"{both} may be two cells or a slip, as the others are set apart")


def _margin(row: Row) -> str:
    return row.line.text[row.start : row.cells[0].start].replace('"', "")


def _is_right_of(row: Row, other: Row) -> bool:
    """By both edges of the first cell, since a penguin is wider than a floe."""
    lead = len(_margin(row).expandtabs()) - len(_margin(other).expandtabs())
    return lead > 0 and lead + len(row.cells[0].text) - len(other.cells[0].text) >= 0
