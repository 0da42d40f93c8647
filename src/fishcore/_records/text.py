"""Records as text, in the spirit of chess's PGN. docs/records.md describes the format."""

import json
import re
from collections.abc import Iterator
from typing import Protocol

from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError, WrongTypeError

VERSION = "1"
MAX_TAGS = 1000
TAG_NAME = "[A-Za-z][A-Za-z0-9_]{0,63}"
OWN_TAGS = ("Fishcore", "Start", "Ending", *PLAYER_LETTERS)
_WIDTH = 80
# What an editor would hide, take for a line break or be unable to save. JSON escapes the C0 controls itself.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


class Game(Protocol):
    """What is written of a Record."""

    comments: dict[int, str]
    tags: dict[str, str]

    @property
    def start(self) -> Position: ...
    @property
    def moves(self) -> tuple[Move, ...]: ...
    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def ending(self) -> str | None: ...
    @property
    def winners(self) -> tuple[int, ...]: ...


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
    if not winners:
        return "*" if ending is None else "nobody wins"
    return " and ".join(PLAYER_LETTERS[player] for player in winners) + (" wins" if len(winners) == 1 else " draw")


def check_notes(record: Game) -> None:
    """Refuse tags and comments that would not come back from a file as they are."""
    if len(record.tags) > MAX_TAGS:
        raise ArgumentError(f"a game has at most {MAX_TAGS} tags")
    for name in record.tags:
        if not isinstance(name, str) or not re.fullmatch(TAG_NAME, name):
            raise ArgumentError(f"{name!r} cannot name a tag: use up to 64 ASCII letters, digits and _, a letter first")
        if name.capitalize() in OWN_TAGS:
            raise ArgumentError(f"the tag {name} is written from the record itself, so it cannot be set")
    for number in record.comments:
        if number not in range(len(record.moves) + 1):
            raise ArgumentError(f"a comment follows move {number!r}, but the game has {len(record.moves)} moves")
    for note in (*record.tags.values(), *record.comments.values()):
        if not isinstance(note, str):
            raise WrongTypeError(f"tags and comments must be strings, not {type(note).__name__}")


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
