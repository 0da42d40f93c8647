"""Records as text, in the spirit of chess's PGN. docs/records.md describes the format."""

import json
import re
from collections.abc import Iterator

from fishcore._engine.wording import who_won
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._records.game import Game, check_notes

VERSION = "1"
_WIDTH = 80
# What an editor would hide, take for a line break or be unable to save. JSON escapes the C0 controls itself.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def record_text(record: Game) -> str:
    """Ends with a blank line, so that the texts of several games can simply be joined."""
    check_notes(record)
    tags = {"Fishcore": VERSION, **record.tags}
    tags |= {letter: name for letter, name in zip(PLAYER_LETTERS, record.names, strict=False) if name}
    tags["Start"] = str(record.start)
    if record.ending is not None:
        tags["Ending"] = record.ending
    head = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    return "\n".join([*head, "", *_move_lines(record), result_text(record.winners, record.ending), "", ""])


def result_text(winners: tuple[int, ...], ending: str | None) -> str:
    """The last line of a game, without which a file counts as cut short."""
    return "*" if not winners and ending is None else who_won(winners).replace(",", " and")


def _move_lines(record: Game) -> Iterator[str]:
    line = ""
    for number, word in enumerate(["", *(f"{n}. {move}" for n, move in enumerate(record.moves, 1))]):
        if len(line) + len(word) >= _WIDTH:
            yield line
            line = ""
        line = f"{line} {word}".strip()
        if number in record.comments:
            comment = _escaped(record.comments[number]).replace('\\"', '"').replace("}", "\\u007d")
            yield f"{line} {{{comment}}}".lstrip()
            line = ""
    if line:
        yield line


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False)[1:-1])
