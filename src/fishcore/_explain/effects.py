"""What a move does to the ice and to the rivals' penguins. These are facts of the board, whatever the move is worth."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from fishcore import _core
from fishcore._game.cells import CELL_NAMES, CELL_NUMBERS, PLAYER_LETTERS, cells_in, line_between, names_in
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._render.drawing import sole_reach
from fishcore._util.text import count

_SERIOUS_FISH = 4  # sealing off fewer is no threat worth a word


class Effects(NamedTuple):
    sealed: dict[str, int]  # the floes that only one player can reach from now on, each with that player
    trapped: tuple[str, ...]  # rivals' penguins that have lost their last slide
    cut_off: tuple[str, ...]  # rivals' penguins that can still slide, but no longer on contested ice


class Gain(NamedTuple):
    """Something that a move wins for its player, such as "trap" and "B's penguin on c3"."""

    verb: str
    words: str
    size: int  # in fish or in penguins


def effects_of(position: Position, move: Move) -> Effects:
    after = position.play(move)
    owned, owned_after = sole_reach(position), sole_reach(after)
    sealed = {cell: player for cell, player in owned_after.items() if cell not in owned}
    could, can = _rivals_slides(position, position.turn), _rivals_slides(after, position.turn)
    trapped = {slide.source for slide in could} - {slide.source for slide in can}
    fought = {slide.source for slide in could if slide.target not in owned}
    fighting = {slide.source for slide in can if slide.target not in owned_after}
    cut_off = fought - fighting - trapped if after.contested_floes else set()
    penguins = [cell for cells in position.penguins for cell in cells]
    return Effects(sealed, *(tuple(cell for cell in penguins if cell in some) for some in (trapped, cut_off)))


def slide_gains(position: Position, move: Move) -> Iterator[Gain]:
    """Ice that is sealed off is a gain only if the mover gets more of it than any rival."""
    effects, ice, seats = effects_of(position, move), position.ice, range(position.players)
    shares = [[cell for cell, owner in effects.sealed.items() if owner == player] for player in seats]
    fish = [sum(ice[cell] for cell in share) for share in shares]
    if (lead := fish.pop(position.turn) - max(fish)) > 0:
        yield Gain(
            "seal", f"off {floes_and_fish(position, shares[position.turn])} for {PLAYER_LETTERS[position.turn]}", lead
        )
    if effects.trapped:
        yield Gain("trap", _penguins(position, effects.trapped), len(effects.trapped))
    if effects.cut_off:
        yield Gain("shut", f"{_penguins(position, effects.cut_off)} out of the contested ice", len(effects.cut_off))


def threat_met(position: Position, move: Move, rival: int, threat: Move) -> str | None:
    """In words, if the `rival` could make that slide now, and `move` blocks it or takes the sting out of it."""
    passed, after = with_turn(position, rival), with_turn(position.play(move), rival)
    if passed.turn != rival or threat not in passed.legal_moves():
        return None
    replies, harm = after.legal_moves() if after.turn == rival else [], _harm(passed, threat)
    if threat not in replies:
        return f"blocks {PLAYER_LETTERS[rival]}'s {threat}"
    if harm >= _SERIOUS_FISH and all(2 * _harm(after, reply) < harm for reply in replies):
        return f"meets the threat of {PLAYER_LETTERS[rival]}'s {threat}"
    return None


def _harm(position: Position, move: Move) -> int:
    """In fish sealed off, where a trapped penguin counts as serious by itself."""
    return sum(gain.size * {"seal": 1, "trap": _SERIOUS_FISH}.get(gain.verb, 0) for gain in slide_gains(position, move))


def floes_and_fish(position: Position, floes: Sequence[str]) -> str:
    ice = position.ice
    return f"{count(len(floes), 'floe')} ({sum(ice[cell] for cell in floes)} fish)"


def _penguins(position: Position, cells: tuple[str, ...]) -> str:
    groups = ([cell for cell in own if cell in cells] for own in position.penguins)
    return listed(
        [
            f"{letter}'s penguin{'s' * (len(group) > 1)} on {listed(group)}"
            for letter, group in zip(PLAYER_LETTERS, groups, strict=False)
            if group
        ]
    )


def listed(parts: list[str]) -> str:
    """With a comma before the last "and" where a part has an "and" of its own."""
    *others, last = parts
    return f"{', '.join(others)}{',' * any(' and ' in part for part in parts)} and {last}" if others else last


def stranded_fish(position: Position, move: Move) -> int:
    """The fish that a slide puts out of everyone's reach."""
    if move.source is None:
        return 0
    before, after = (reduce(or_, each._state.reach) for each in (position, position.play(move)))
    return sum(position.ice[cell] for cell in names_in(before & ~after) if cell != move.target)


def lines_from(position: Position, cell: str) -> list[list[str]]:
    """The free floes to which a penguin on `cell` could slide, by direction and with the nearest first."""
    free = cells_in(position._state.free)
    lines = (line_between(CELL_NUMBERS[cell], target) for target in free)
    longest = {line[0]: line for line in sorted(filter(None, lines), key=len) if {*line} <= {*free}}
    return [[CELL_NAMES[floe] for floe in line] for line in longest.values()]


def with_turn(position: Position, player: int, taken: Sequence[tuple[int, int]] = ()) -> Position:
    """The same board with `player` to move, or whoever is next if that player is stuck, and perhaps other scores."""
    state = position._state
    taken = taken or state.taken
    return Position(_core.Position([*state.fish], state.penguins, state.hand, taken, player, state.sc2023, state.size))


def _rivals_slides(position: Position, mover: int) -> list[Move]:
    if any(position.in_hand):
        return []
    turns = {rival: with_turn(position, rival) for rival in range(position.players) if rival != mover}
    return [slide for rival, turn in turns.items() if turn.turn == rival for slide in turn.legal_moves()]
