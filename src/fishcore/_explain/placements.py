"""What a placement is for: the ice that it gets to first, the line that it blocks and the wall that it prepares."""

from collections.abc import Iterator
from functools import cache

from fishcore._explain.effects import Gain, floes_and_fish, lines_from, listed
from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS, line_between
from fishcore._game.position import Position

_LONGEST_WALL = 4  # floes; a rival has time to cross a longer one


def placement_gains(position: Position, cell: str) -> Iterator[Gain]:
    after, ice = position.play(cell), position.ice
    lines = lines_from(after, cell)
    seats = {other: player for player, cells in enumerate(position.penguins) for other in cells}
    seen = {floe for other in seats for line in lines_from(after, other) for floe in line}
    if first := [floe for line in lines for floe in line if floe not in seen]:
        richest = sorted(floe for floe in first if ice[floe] >= 3)
        among = f", above all {listed(richest)}" if 0 < len(richest) <= 3 else ""
        yield Gain("get", f"first to {floes_and_fish(position, first)}{among}", sum(map(ice.__getitem__, first)))

    def richest_of(choices: dict[str, list[str]], verb: str) -> list[Gain]:
        gains = (
            Gain(verb, words.format(floes_and_fish(position, floes)), sum(map(ice.__getitem__, floes)))
            for words, floes in choices.items()
            if floes
        )
        return sorted(gains, key=lambda gain: -gain.size)[:1]

    rivals = {other: PLAYER_LETTERS[player] for other, player in seats.items() if player != position.turn}
    blocked = {
        f"the line of {letter}'s penguin on {other} to {{}}": line[line.index(cell) + 1 :]
        for other, letter in rivals.items()
        for line in lines_from(position, other)
        if cell in line
    }
    yield from richest_of(blocked, "block")
    free = {*ice} - {*seats, cell}
    walls = {
        f"a wall from {cell} to {line[-1]} with {{}} behind it": behind
        for line in lines
        if len(line) <= min(_LONGEST_WALL, len(behind := _behind(free, line, [*rivals])))
    }
    yield from richest_of(walls, "prepare")


def _behind(free: set[str], wall: list[str], rivals: list[str]) -> list[str]:
    """The floes that the loss of the `wall` would part from the open ice and from the `rivals`' penguins."""
    rest, parts = free - {*wall}, []
    while rest:
        parts.append([rest.pop()])
        for floe in parts[-1]:
            parts[-1] += _neighbours(floe) & rest
            rest -= _neighbours(floe)
    near_wall, near_rivals = ({floe for cell in cells for floe in _neighbours(cell)} for cells in (wall, rivals))
    smaller = sorted(parts, key=lambda part: (len(part), min(part)))[:-1]
    return [floe for part in smaller if near_wall & {*part} and not near_rivals & {*part} for floe in part]


@cache
def _neighbours(cell: str) -> set[str]:
    return {name for other, name in enumerate(CELL_NAMES) if line_between(CELL_NAMES.index(cell), other) == [other]}
