"""Cuts typed text into lines that remember where they stood."""

import re
from typing import NamedTuple

from fishcore._util.errors import NotationError

# Each replacement is one character for one, so that columns stay as the author's editor counts them.
_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # the wide forms of East Asian keyboards
    **dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f\u3000\x1a"), " "),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "“”„"), '"'),
    ord("·"): ".",
}
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f]|\x1b\\[[0-9;]*m")  # marks of no width, and a terminal's colours
_BREAK = re.compile("\r*\n|[\r\x85\u2028\u2029]")
_SHEET_ERROR = re.compile(r"[^#]*[,;\t](#(?:N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!))")


class Line(NamedTuple):
    number: int
    text: str
    is_alone: bool = False  # the whole text is this one line

    def place(self, offset: int) -> str:
        return f"line {self.number}, column {offset + 1}"

    def error(self, offset: int, cause: str) -> NotationError:
        return NotationError(f"{self.place(offset)}: {cause}")


def lines_of(text: str) -> list[Line]:
    """Without their # comments."""
    plain = _UNSEEN.sub("", text).translate(_PLAIN)
    lines = [Line(number, line) for number, line in enumerate(_BREAK.split(plain), 1)]
    for line in lines:
        if found := _SHEET_ERROR.match(line.text):  # which would pass for a comment
            raise line.error(found.start(1), f"{found[1]} is a spreadsheet's error, not a cell")
    is_alone = sum(bool(line.text.strip()) for line in lines) == 1
    return [Line(line.number, line.text.partition("#")[0], is_alone) for line in lines]
