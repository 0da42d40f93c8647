"""Checks a stored proof. It shares no code with the manager: the tree is walked here, with the rules alone."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from fishcore import _core
from fishcore._game.moves import MOVES, Move
from fishcore._game.position import Position
from fishcore._game.scores import LEVEL, Margin, margin_of
from fishcore._long_proof.store import Row, Store
from fishcore._util.errors import NotationError
from fishcore._util.files import StrPath

_REAL_GAME = 0


class Flaw(Exception):
    """A reason why a stored proof does not hold."""


class Claim(NamedTuple):
    """That A gains at least `value` (side 1) or at most `value` (side -1), as only a search can show."""

    state: _core.Position
    side: int
    value: int
    moves: tuple[int, ...]  # from the root


class Contents(NamedTuple):
    position: Position
    rows: dict[str, Row]
    altered: list[str]  # the entries that do not match their checksums


class CheckedTree(NamedTuple):
    """What holds if the claims do. The bounds are for the player to move."""

    position: Position
    lower: Margin
    upper: Margin
    outcome: str | None
    line: list[Move] | None  # best play to the end, if the tree has it
    positions: int
    split: int
    claims: list[Claim]


def key_of(state: _core.Position) -> str:
    """All that the rest of the game depends on, given the ice."""
    (a, b), (a_hand, b_hand) = state.penguins, state.hand
    return f"{state.free:x} {a:x} {b:x} {a_hand} {b_hand} {'AB'[state.turn]}"


def read_proof(path: StrPath) -> Contents:
    with closing(Store(path, create=False)) as store:
        if (stored := store.read()) is None:
            raise NotationError(f"{store.name} is empty, so it is not the store of a proof")
        store.checked_size()
        return Contents(stored[0], {key: Row(*numbers) for key, numbers in store.entries("tree")}, store.altered)


def check_tree(contents: Contents) -> CheckedTree:
    """Raises Flaw unless every reply is there and every bound follows from the replies or is one of the claims."""
    rows, seen, claims = contents.rows, set(), []

    def visit(state: _core.Position, moves: tuple[int, ...]) -> Row:
        if (row := rows.get(key := key_of(state))) is None:
            missing = f"the reply {MOVES[moves[-1]]}" if moves else "the position"
            raise Flaw(f"{missing} is missing {_place(moves[:-1])}")
        if key in seen:
            return row
        seen.add(key)
        lower, upper, most = row.own_lower, row.own_upper, _at_stake(state)
        if row.split and not state.is_over:
            best = min if state.turn else max
            below = [(gain, visit(child, (*moves, move))) for move, gain, child in _replies(state)]
            lower = max(lower, best(gain + child.lower for gain, child in below))
            upper = min(upper, best(gain + child.upper for gain, child in below))
        if not -most <= row.own_lower <= row.lower == lower <= upper == row.upper <= row.own_upper <= most:
            raise Flaw(f"the values do not add up {_place(moves)}")
        for side, value in (1, row.own_lower), (-1, row.own_upper):
            if side * value > -most:
                claims.append(Claim(state, side, value, moves))
        return row

    state = contents.position._state
    root = visit(state, ())
    if len(seen) != len(rows):
        raise Flaw("the store holds positions that the tree does not lead to")
    if contents.altered:
        raise Flaw(f"the entry {contents.altered[0]!r} does not match its checksum, so it has been changed")
    side = -1 if state.turn else 1
    lower, upper = sorted(margin_of(side * (_margin(state) + bound)) for bound in (root.lower, root.upper))
    line = _best_play(state, root.lower, rows) if lower == upper else None
    outcome = "win" if lower > LEVEL else "loss" if upper < LEVEL else "draw" if lower == upper else None
    split = sum(row.split for row in rows.values())
    return CheckedTree(contents.position, lower, upper, outcome, line, len(rows), split, claims)


def solve_afresh(root: Position, claims: list[Claim], threads: int, memory: int, tell: Callable[[int], object]) -> None:
    """Raises Flaw unless each claim holds with the board turned half round. `tell` is given how many are done."""
    solver = _core.LeafSolver(_turned(root._state), memory)

    def holds(claim: Claim, game: int) -> bool:
        beta = claim.value + (claim.side < 0)
        bound = solver.solve(_turned(claim.state), (beta, game, 0), None, threads, lambda: bool(tell(done)))[0]
        return bound is not None and (bound >= beta) == (claim.side > 0)

    for done, claim in enumerate(claims):
        tell(done)
        # The relaxed game that favours the other side is quicker, and what holds there holds in the real one.
        if not holds(claim, -claim.side) and not holds(claim, _REAL_GAME):
            fish, floes = margin_of(_margin(claim.state) + claim.value)
            raise Flaw(
                f"A's margin is stored as at {'least' if claim.side > 0 else 'most'} {fish:+} fish and {floes:+} floes "
                f"{_place(claim.moves)}, which a new search refutes"
            )


def _replies(state: _core.Position) -> list[tuple[int, int, _core.Position]]:
    """Each move, what A gains by it, and the position after it."""
    now = _margin(state)
    return [(move, _margin(child) - now, child) for move in state.moves() if (child := state.played(move))]


def _best_play(state: _core.Position, value: int, rows: dict[str, Row]) -> list[Move] | None:
    """The position's value is known, so a move that is proven to achieve it leaves the same value."""
    line = []
    while not state.is_over:
        for move, gain, child in _replies(state) if rows[key_of(state)].split else ():
            row = rows[key_of(child)]
            if gain + row.upper <= value if state.turn else gain + row.lower >= value:
                line.append(MOVES[move])
                state, value = child, value - gain
                break
        else:
            return None
    if value:
        raise Flaw("the values do not add up: best play does not end with the stored margin")
    return line


def _worth(state: _core.Position, fish: int, floes: int) -> int:
    return 256 * fish + (0 if state.sc2023 else floes)


def _margin(state: _core.Position) -> int:
    a, b = state.secured
    return _worth(state, *a) - _worth(state, *b)


def _at_stake(state: _core.Position) -> int:
    free = 0 if state.is_over else state.free
    return _worth(state, sum(fish for cell, fish in enumerate(state.fish) if free >> cell & 1), free.bit_count())


def _turned(state: _core.Position) -> _core.Position:
    penguins = [int(f"{cells:064b}"[::-1], 2) for cells in state.penguins]
    return _core.Position(list(state.fish[::-1]), penguins, state.hand, state.taken, state.turn, state.sc2023)


def _place(moves: tuple[int, ...]) -> str:
    return f"after {' '.join(str(MOVES[move]) for move in moves)}" if moves else "at the root"
