"""A <state> of the Software-Challenge 2023, as a client receives it each turn."""

import re

from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.notation.elements import Element, Fault, TreeReader
from fishcore._util.errors import NotationError

TEAMS = ("ONE", "TWO")
MAX_STATE = 1 << 14  # characters; the server's own, indented, take under 3,000
# After any declaration and comments, the state itself or the message around it.
LONE_STATE = re.compile(r"(?:[\s\ufeff]*<[?!][^<>]*>)*[\s\ufeff]*<(?:state|room|data)\b")
_PENGUINS = 4
_FIELDS = {"0": ".", "1": "1", "2": "2", "3": "3", "4": "4", "ONE": "A0", "TWO": "B0"}
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.0*)?")
_DECLARATION = re.compile(r"\A[\s\ufeff]*(?:<\?xml[^<>]*>)?")


def without_xml(text: str) -> str:
    """A lone state as a position's text. Any other text is left as it is."""
    if not LONE_STATE.match(text):
        return text
    if len(text) > MAX_STATE:
        raise NotationError("a state is at most 16 KiB")
    reader = TreeReader()
    # A request for a move is sent right behind the state, so the messages are given a root to share.
    body = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text).rstrip("\x1a")
    try:
        reader.parse(f"<messages>{body}</messages>".encode(errors="replace"))
        reader.parse(b"", final=True)
        if len(reader.trees) != 1:
            raise Fault(f"a position is one <state>, but the XML holds {len(reader.trees)}")
        state_cells(reader.trees[0])  # first, because the board tells another year's game
        return state_text(reader.trees[0], state_fish(reader.trees[0]))
    except Fault as fault:
        raise NotationError(f"line {fault.line}: {fault}" if fault.line else str(fault)) from None


def state_text(state: Element, fish: tuple[int, int]) -> str:
    """No state names the mover. The teams alternate by `turn`, and the rules skip one that is stuck."""
    cells = state_cells(state)
    first = state.find("startTeam")
    turn = ((team_number(first.text, first) if first else 0) + state_turn(state)) % 2
    rows = "/".join("".join(cells[row : row + 8]) for row in range(0, 64, 8))
    hands = [_PENGUINS - cells.count(_FIELDS[team]) for team in TEAMS]
    if min(hands) < 0:
        raise Fault(f"{TEAMS[hands.index(min(hands))]} has more than {_PENGUINS} penguins", state.line)
    return f"{rows} turn={PLAYER_LETTERS[turn]} place={hands[0]},{hands[1]} fish={fish[0]},{fish[1]} rules=sc2023"


def state_cells(state: Element) -> list[str]:
    """As in a position's text, in reading order."""
    board = state.child("board")
    rows = [row.all("field") for row in board.all("list")]
    if [len(row) for row in rows] != [8] * 8:
        raise Fault("the board is not eight lists of eight fields; is this another year's game?", board.line)
    fields = [field for row in rows for field in row]
    for field in fields:
        if field.text not in _FIELDS:
            raise Fault(f"a field is 0 to 4, ONE or TWO, not {field.text[:20]!r}", field.line)
    return [_FIELDS[field.text] for field in fields]


def state_fish(state: Element) -> tuple[int, int]:
    """Nobody has any at turn 0, whatever an old server's replay says."""
    if not state_turn(state):
        return 0, 0
    fishes = state.child("fishes")
    counts = [number_in(each.text, "a team's fish", each) for each in fishes.all("int")]
    if len(counts) != len(TEAMS) or min(counts) < 0:
        raise Fault("<fishes> needs a count for each of ONE and TWO", fishes.line)
    return counts[0], counts[1]


def state_turn(state: Element) -> int:
    return number_in(state.attributes.get("turn", ""), "turn", state)


def team_number(text: str, element: Element) -> int:
    if text not in TEAMS:
        raise Fault(f"a team is ONE or TWO, not {text[:20]!r}", element.line)
    return TEAMS.index(text)


def number_in(text: str, what: str, element: Element) -> int:
    if not _NUMBER.fullmatch(text.strip()):
        raise Fault(f"{what} must be a whole number, not {text[:20]!r}", element.line)
    return int(float(text))
