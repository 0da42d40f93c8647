"""Signs that a position which can be read is not the one that its author meant."""

from collections.abc import Iterator
from itertools import islice

from fishcore import _core
from fishcore._game.cells import CELL_NUMBERS, PLAYER_LETTERS, names_in
from fishcore._game.layout import PENGUINS_EACH
from fishcore._game.notation.fields import COUNTED
from fishcore._game.notation.lenient import TypedBoard
from fishcore._util.text import count

_BOX = {1: 30, 2: 20, 3: 10, 4: 0}  # floes by their fish
_BOX_FLOES = sum(_BOX.values())
_BOX_FISH = sum(fish * floes for fish, floes in _BOX.items())
_OUTSIDE = [sum(1 << CELL_NUMBERS[name] for name in names.split()) for names in ("h2 h4 h6 h8", "a1 a3 a5 a7")]


def board_warnings(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    floes = sum(1 << cell for cell, fish in enumerate(board.fish) if fish)
    if not state.sc2023 and "size" not in board.fields:
        yield from _beyond_the_box(board, state, floes)
    yield from _left_out(board, state)
    yield from _odd_players(board, state)
    yield from _odd_scores(board, state)
    yield from _removed(board, state, floes)
    if board.fields.get("shifted") == "odd":
        yield "fishcore letters rows 1, 3, 5 and 7 from b, so what this text calls a1 is b1 in all answers and flags"


def _beyond_the_box(board: TypedBoard, state: _core.Position, floes: int) -> Iterator[str]:
    loose = [fish for cell, fish in enumerate(board.fish) if fish and not sum(board.penguins) >> cell & 1]
    totals = {
        "fish": (sum(loose) + sum(fish for fish, _ in state.secured), _BOX_FISH),
        "floes": (len(loose) + sum(taken for _, taken in state.secured), _BOX_FLOES),
    }
    if all(floes & outside for outside in _OUTSIDE):
        if board.is_ours and totals["floes"][0] > _BOX_FLOES:
            return  # it was dealt with eight rows of eight
        right, left = (_listed(floes & outside) for outside in _OUTSIDE)
        yield (
            f"the board fits neither outline of the boxed game, which has water at {right} or else at {left}; "
            "check that no row is shifted, or add shifted=odd if rows 1, 3, 5 and 7 are padded on the right"
        )
    excess = [
        f"{board.fish.count(fish)} floes of {fish} fish (the box has {most or 'none'})"
        for fish, most in _BOX.items()
        if board.fish.count(fish) > most
    ]
    excess += [f"{total} {noun} in all (the box has {most})" for noun, (total, most) in totals.items() if total > most]
    if excess:
        yield f"the board holds more than the box does: {', '.join(excess)}"


def _left_out(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    if (
        any(board.penguins)
        and "fish" not in board.fields
        and (state.sc2023 or not (_is_whole(board) or any(state.hand)))
    ):
        yield "no scores were given (such as fish=30,28 floes=17,17), so the margin is from here on"
    elif not state.sc2023 and "floes" not in board.fields and board.fields.get("fish", "").strip("0-,; \t"):
        yield "the floes taken were not given (such as floes=17,17), so the tie-break counts from here on"


def _odd_players(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    owned = [cells.bit_count() + in_hand for cells, in_hand in zip(board.penguins, state.hand, strict=False)]
    usual, counts = PENGUINS_EACH[state.players], set(owned) - {0}
    if _is_whole(board) and "place" not in board.fields and 0 < sum(owned) < state.players * usual:
        yield "placing is taken to be over; if penguins are still in hand, say how many (such as place=2,3)"
        return
    for letter, own, score in zip(PLAYER_LETTERS, owned, state.taken, strict=False):
        if counts and not own and not any(score) and letter in "CD":
            yield f"{letter} has no penguins and no score, yet counts as one of {state.players} players"
        elif counts and not own and not (board.is_ours and any(score)):  # real games lose players too
            yield f"{letter} has no penguins, and is taken to have left the game"
    if len(counts) > 1 or (max(owned) > usual and "size" not in board.fields and not board.is_ours):
        found = ", ".join(f"{letter} {own}" for letter, own in zip(PLAYER_LETTERS, owned, strict=False) if own)
        yield (
            f"the penguins number {found}, but each of {state.players} players has {usual} and keeps them all until "
            "leaving the game; check that none is missing or astray"
        )


def _odd_scores(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    given = {name: numbers for name in COUNTED if (numbers := board.numbers(name))}
    blanks = [(name, player) for name, numbers in given.items() for player, n in enumerate(numbers) if n is None]
    for name, player in blanks:
        yield f"{PLAYER_LETTERS[player]}'s {COUNTED[name]} were left blank, and count as 0"
    if not blanks:
        yield from islice(_impossible_scores(board, state), 1)  # one slip can show in several ways
    if any(board.fish) and not any(board.penguins) and any(map(any, state.taken)):
        yield "there are scores but no penguins on the board; check that none was forgotten"


def _impossible_scores(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    fish, floes = ([number or 0 for number in board.numbers(name) or ()] for name in ("fish", "floes"))
    most = 4 if state.sc2023 or 4 in board.fish else 3
    for letter, caught, taken in zip(PLAYER_LETTERS, fish, floes, strict=False):
        if any(floes) and not taken <= caught <= most * taken:
            yield f"{letter} cannot have {caught} fish on {count(taken, 'floe')}; check the scores"
    if 0 in fish and max(fish) > 4:  # everybody has had a move by the time that a rival has had two
        yield f"{PLAYER_LETTERS[fish.index(0)]}'s fish are 0, which does not fit the other scores; check them"
    moved = [taken for taken, cells in zip(floes, state.penguins, strict=False) if cells]
    if moved and not state.sc2023 and not max(moved) - 1 <= floes[state.turn] <= min(moved):
        yield "each slide takes one floe, so the floes taken do not fit the order of play; check them and the turn"


def _removed(board: TypedBoard, state: _core.Position, floes: int) -> Iterator[str]:
    for letter, typed, kept in zip(PLAYER_LETTERS, board.penguins, state.penguins, strict=False):
        if typed and not kept:
            yield f"player {letter} cannot slide and was removed from the game, taking the floes on {_listed(typed)}"
    if lost := floes & ~sum(board.penguins) & ~state.free:
        yield f"floes that no penguin can reach were removed: {_listed(lost)}"
    asked, mover = board.fields.get("turn", "").upper(), PLAYER_LETTERS[state.turn]
    if asked and asked != mover and not state.is_over:
        yield f"{asked} cannot move, so the turn passed to {mover}"


def _is_whole(board: TypedBoard) -> bool:
    """Whether no floe has been taken yet."""
    return sum(map(bool, board.fish)) >= min(_BOX_FLOES, board.size[0] * board.size[1])


def _listed(cells: int) -> str:
    return " ".join(names_in(cells))
