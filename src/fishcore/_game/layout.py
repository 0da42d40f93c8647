"""Turns a described board into a settled position, filling in what the description leaves out."""

from collections.abc import Sequence

from fishcore import _core
from fishcore._util.checks import one_of, whole_number
from fishcore._util.errors import ImpossiblePositionError

RULES = ("classic", "sc2023")
PENGUINS_EACH = {2: 4, 3: 3, 4: 2}


def padding(lengths: Sequence[int]) -> list[int]:
    """The column at which each row starts, given how many cells it has. Short rows lie as in the boxed game."""
    if len(lengths) != 8:
        raise ImpossiblePositionError(f"a board has 8 rows, not {len(lengths)}")
    outlines = ([8] * 8, [8, 7] * 4, [7, 8] * 4)
    nearest = min(outlines, key=lambda outline: sum(a != b for a, b in zip(outline, lengths, strict=True)))
    for row, (expected, found) in enumerate(zip(nearest, lengths, strict=True), 1):
        if found != expected:
            raise ImpossiblePositionError(
                f"row {row} has {found} cells, not {expected}: rows have eight cells, or seven and eight by turns"
            )
    return [int(length == 7 and row % 2 == 0) for row, length in enumerate(lengths)]


def build_state(
    fish: Sequence[int],
    penguins: Sequence[int],
    *,
    players: int | None = None,
    hand: Sequence[int] | None = None,
    taken_fish: Sequence[int] | None = None,
    taken_floes: Sequence[int] | None = None,
    turn: int = 0,
    rules: str = "classic",
) -> _core.Position:
    """`fish` has a number for each of the 64 cells, and `penguins` a set of cells for each of up to four players."""
    lists = {"place": hand, "fish": taken_fish, "floes": taken_floes}
    counts = {name: len(numbers) for name, numbers in lists.items() if numbers is not None}
    highest = max((player + 1 for player, cells in enumerate(penguins) if cells), default=0)
    if players is None:
        players = next(iter(counts.values()), max(highest, 2))
    if players not in PENGUINS_EACH:
        raise ImpossiblePositionError(f"a game has two to four players, not {players}")
    for name, count in counts.items():
        if count != players:
            raise ImpossiblePositionError(f"{name} needs one number for each of {players} players, not {count}")
    if highest > players:
        raise ImpossiblePositionError(f"{'ABCD'[highest - 1]} has penguins in a game of {players} players")
    if hand is None:
        hand = [PENGUINS_EACH[players] if any(fish) and not highest else 0] * players
    nothing = [0] * players
    hand, taken_fish, taken_floes = (
        [whole_number(name, count, 0, 999_999) for count in numbers or nothing]  # the core has the real limits
        for name, numbers in (lists | {"place": hand}).items()
    )
    taken = list(zip(taken_fish, taken_floes, strict=True))
    sc2023 = one_of("rules", rules, RULES) == "sc2023"
    try:
        return _core.Position(fish, [*penguins, *nothing][:players], hand, taken, turn, sc2023)
    except ValueError as error:
        raise ImpossiblePositionError(str(error)) from None
