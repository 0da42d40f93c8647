"""What a move does to the ice and to the rivals' penguins. These are facts of the board, whatever the move is worth."""

from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from fishcore import _core
from fishcore._engine.solver import solve
from fishcore._game.cells import CELL_NAMES, CELL_NUMBERS, PLAYER_LETTERS, cells_in, line_between, names_in
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._render.drawing import sole_reach
from fishcore._util.text import count

# Enough to find the slide that a rival is waiting to make, in a few milliseconds.
_THREAT_DEPTH, _THREAT_NODES = 3, 5000
_SERIOUS_FISH = 4  # sealing off fewer is no threat worth a word


class Effects(NamedTuple):
    sealed: dict[str, int]  # the floes that only one player can reach from now on, each with that player
    trapped: tuple[str, ...]  # rivals' penguins that have lost their last slide
    cut_off: tuple[str, ...]  # rivals' penguins that can still slide, but no longer on contested ice


def effects_of(position: Position, move: Move) -> Effects:
    after = position.play(move)
    owned, owned_after = sole_reach(position), sole_reach(after)
    sealed = {cell: player for cell, player in owned_after.items() if cell not in owned}
    could, can = _rivals_slides(position, position.turn), _rivals_slides(after, position.turn)
    trapped = {slide.source for slide in could} - {slide.source for slide in can}
    fought = {slide.source for slide in could if slide.target not in owned}
    fighting = {slide.source for slide in can if slide.target not in owned_after}
    cut_off = fought - fighting - trapped if contested_floes(after) else set()
    penguins = [cell for cells in position.penguins for cell in cells]
    return Effects(sealed, *(tuple(cell for cell in penguins if cell in some) for some in (trapped, cut_off)))


def threat_met(position: Position, move: Move) -> tuple[Position, Move] | None:
    """The next rival's best slide if the mover could pass, where `move` blocks it or takes the sting out of it.

    It comes with the position in which the rival would make it.
    """
    if any(position.in_hand):
        return None
    passed = with_turn(position, (position.turn + 1) % position.players)
    if passed.turn == position.turn:
        return None
    threat = solve(passed, depth=_THREAT_DEPTH, nodes=_THREAT_NODES, memory=1).line[0]
    after = with_turn(position.play(move), passed.turn)
    replies = after.legal_moves() if after.turn == passed.turn else []
    if threat not in replies:
        return passed, threat
    harm = _gain(passed, threat)
    if harm >= _SERIOUS_FISH and all(2 * _gain(after, reply) < harm for reply in replies):
        return passed, threat
    return None


def _gain(position: Position, move: Move) -> int:
    """In fish sealed off, where a trapped penguin counts as serious by itself."""
    effects, ice = effects_of(position, move), position.ice
    fish = sum(ice[cell] for cell, player in effects.sealed.items() if player == position.turn)
    return fish + _SERIOUS_FISH * len(effects.trapped)


def clauses(position: Position, effects: Effects, *, ending: str = "s") -> list[str]:
    """Such as "traps B's penguin on c3". Without the verbs' `ending` they can follow "would"."""
    ice, shares = position.ice, []
    for player in sorted({*effects.sealed.values()}, key=lambda player: (player != position.turn, player)):
        floes = [cell for cell, owner in effects.sealed.items() if owner == player]
        shares.append(
            f"{count(len(floes), 'floe')} ({sum(map(ice.__getitem__, floes))} fish) for {PLAYER_LETTERS[player]}"
        )
    said = [f"seal{ending} off {listed(shares)}"] if shares else []
    if effects.trapped:
        said.append(f"trap{ending} {_penguins(position, effects.trapped)}")
    if effects.cut_off:
        said.append(f"shut{ending} {_penguins(position, effects.cut_off)} out of the contested ice")
    return said


def harm_done(position: Position, move: Move, *, ending: str = "s") -> list[str]:
    """The clauses for a rival's move. Ice that it seals off only for others is no harm, and is left out."""
    effects = effects_of(position, move)
    sealed = effects.sealed if position.turn in effects.sealed.values() else {}
    return clauses(position, effects._replace(sealed=sealed), ending=ending)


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


def floes_in_line(position: Position, cell: str) -> list[str]:
    """The free floes to which a penguin on `cell` could slide."""
    free = cells_in(position._state.free)
    lines = (line_between(CELL_NUMBERS[cell], target) for target in free)
    return [CELL_NAMES[line[-1]] for line in lines if line and {*line} <= {*free}]


def contested_floes(position: Position) -> int:
    """How many free floes more than one player can reach. While penguins are being placed, that is all of them."""
    if any(position.in_hand):
        return position._state.free.bit_count()
    return reduce(or_, (one & other for one, other in combinations(position._state.reach, 2))).bit_count()


def reachable_floes(position: Position) -> int:
    """How many free floes somebody can reach, once the penguins are placed."""
    return reduce(or_, position._state.reach).bit_count()


def with_turn(position: Position, player: int) -> Position:
    """The same board with `player` to move, or whoever is next if that player is stuck."""
    state = position._state
    return Position(
        _core.Position([*state.fish], state.penguins, state.hand, state.taken, player, state.sc2023, state.size)
    )


def _rivals_slides(position: Position, mover: int) -> list[Move]:
    if any(position.in_hand):
        return []
    turns = {rival: with_turn(position, rival) for rival in range(position.players) if rival != mover}
    return [slide for rival, turn in turns.items() if turn.turn == rival for slide in turn.legal_moves()]
