"""Games and boards as the page sends and shows them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fishcore import Position
from fishcore._engine.wording import final_result
from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS, names_in
from fishcore._game.layout import PENGUINS_EACH
from fishcore._game.notation import read_board, read_layout
from fishcore._game.notation.fields import COUNTED
from fishcore._records import Record
from fishcore._records.game import outcome, start_warnings, title
from fishcore._ui.commentary import news, stuck
from fishcore._ui.web.searches import Json
from fishcore._util.plain import attributes

_A_GAME = "this is a game with its moves, and Set up takes only a board: paste it into Review"


def frames(record: Record) -> list[Json]:
    """One for each position of a game, with all that the page needs to show it and offer its moves."""
    positions = record.positions
    return [frame(record.start)] + [
        {**frame(after), "before": str(before), "last": str(move), "news": news(before, move, after)}
        for before, move, after in zip(positions, record.moves, positions[1:], strict=False)
    ]


def frame(position: Position) -> Json:
    return {
        "text": str(position),
        **attributes(position, "rules", "size", "turn", "ice", "penguins", "in_hand", "winners"),
        "scores": position.scores,
        "stuck": stuck(position),
        "moves": [str(move) for move in position.legal_moves()],
        "over": position.is_over,
        "result": f"{final_result(position)}." if position.is_over else None,
    }


def details(record: Record) -> Json:
    """What a record holds besides its start and its moves. `add_details` takes it back."""
    found = {"names": any(record.names) and record.names, "comments": record.comments, "tags": record.tags}
    stop = {} if record.ending is None else {"ending": record.ending, "winners": record.winners}
    return {name: value for name, value in found.items() if value} | stop


def add_details(record: Record, given: Json) -> Record:
    comments: Any = given.get("comments")
    if isinstance(comments, dict):  # JSON has made text of the numbers of the moves
        comments = {int(key) if re.fullmatch("[0-9]{1,3}", key) else key: text for key, text in comments.items()}
    whole = Record(record.start, record.moves, given.get("names"), comments=comments, tags=given.get("tags"))
    if "ending" in given:
        comments = dict(whole.comments)  # they are about the game as it ended
        whole.stop(given["ending"], winners=given.get("winners", ()))
        whole.comments = comments
    return whole


def opened(start: str, moves: list[str], given: Json) -> Json:
    """The game of an address. Only a faulty start is refused: of the rest, all that is sound is kept."""
    state, notes = read_board(start)
    record, faults = Record(Position(state)), []
    for number, move in enumerate(moves, 1):
        try:
            record.play(move)
        except ValueError as fault:
            faults.append(f"The link's move {number} cannot be played, so the game stops before it: {fault}.")
            given = _before_move(number, given)
            break
    sound: Json = {}
    for names in (["names"], ["comments"], ["tags"], ["ending", "winners"]):
        part = {name: given[name] for name in names if name in given}
        try:
            add_details(record, part)
            sound |= part
        except ValueError as fault:
            faults.append(f"The link's {names[0]} cannot be used: {fault}.")
    record = add_details(record, sound)
    stopped = None if record.ending is None else f"{outcome(record)}."
    return {"frames": frames(record), "notes": notes, "details": details(record), "result": stopped, "faults": faults}


def _before_move(number: int, given: Json) -> Json:
    earlier: Json = {name: given[name] for name in ("names", "tags") if name in given}
    if isinstance(comments := given.get("comments"), dict):
        earlier["comments"] = {key: comments[key] for key in map(str, range(number)) if key in comments}
    return earlier


def filed(record: Record) -> Json:
    """A game of a file."""
    return {
        "title": title(record),
        "position": str(record.start),
        "start": record._typed_start or str(record.start),  # so that its warnings come with it
        "moves": ",".join(map(str, record.moves)),
        "names": [name[:80] for name in record.names],
        "details": details(record),
        "record": str(record),
        "notes": start_warnings(record),
    }


def entered(text: str) -> Json:
    """A board as it was typed, if it can be read at all, beside what the rules have to say about it."""
    draft = None
    with suppress(ValueError):  # which `read_board` raises too
        draft = _draft(text)
    try:
        notes = read_board(text)[1]
    except ValueError as fault:
        cause = str(fault)
        with suppress(ValueError):
            Record.parse(text)
            cause = _A_GAME
        return {"draft": draft, "notes": [], "fault": cause}
    # Set up still shows what the rules take away.
    return {"draft": draft, "notes": [re.sub(r"\b(was|were) removed", "will be removed", note) for note in notes]}


def _draft(text: str) -> Json:
    layout = read_layout(text)
    fields, most = layout.fields, len(PLAYER_LETTERS)
    counts = {name: numbers for name in COUNTED if (numbers := layout.numbers(name))}
    seated = max((player + 1 for player, cells in enumerate(layout.penguins) if cells), default=0)
    players = min(max(2, seated, int(fields.get("players", 0)), *map(len, counts.values())), most)
    if not seated:  # a deal spells out what goes without saying, which would stop being true at the first penguin
        usual = {"place": {PENGUINS_EACH[players]}, "fish": {0}, "floes": {0}}
        counts = {name: numbers for name, numbers in counts.items() if {*numbers} != usual[name]}
    occupied = sum(layout.penguins)
    return {
        "ice": {CELL_NAMES[cell]: fish for cell, fish in enumerate(layout.fish) if fish or occupied >> cell & 1},
        "penguins": [names_in(cells) for cells in layout.penguins],
        "players": players,
        "rules": fields.get("rules", "classic"),
        "size": layout.size,
        "turn": PLAYER_LETTERS.index(fields.get("turn", "a").upper()),
        **{name: _fields(counts.get(name, [])) for name in COUNTED},
    }


def _fields(numbers: Sequence[int | None]) -> list[str]:
    texts = ["" if number is None else str(number) for number in numbers]
    return [*texts, *[""] * len(PLAYER_LETTERS)][: len(PLAYER_LETTERS)]
