"""Signs that a position which can be read is not the one that its author meant."""

from collections.abc import Iterator

from fishcore._game.cells import CELL_NUMBERS, PLAYER_LETTERS, names_in
from fishcore._game.layout import PENGUINS_EACH
from fishcore._game.notation.lenient import ParsedBoard

_BOX = {1: 30, 2: 20, 3: 10, 4: 0}  # floes by their fish
_BOX_FLOES = sum(_BOX.values())
_BOX_FISH = sum(fish * floes for fish, floes in _BOX.items())
_OUTSIDE = [sum(1 << CELL_NUMBERS[name] for name in names.split()) for names in ("h2 h4 h6 h8", "a1 a3 a5 a7")]


def board_warnings(board: ParsedBoard) -> Iterator[str]:
    floes = sum(1 << cell for cell, fish in enumerate(board.fish) if fish)
    if not board.state.sc2023:
        yield from _beyond_the_box(board, floes)
    yield from _left_out(board, floes)
    yield from _removed(board, floes)


def _beyond_the_box(board: ParsedBoard, floes: int) -> Iterator[str]:
    if all(floes & outside for outside in _OUTSIDE):
        right, left = (_listed(floes & outside) for outside in _OUTSIDE)
        yield (
            f"the board fits neither outline of the boxed game, which has water at {right} or else at {left}; "
            "check that no row is shifted"
        )
    excess = [
        f"{board.fish.count(fish)} floes of {fish} fish (the box has {most or 'none'})"
        for fish, most in _BOX.items()
        if board.fish.count(fish) > most
    ]
    secured = board.state.secured
    loose = [fish for cell, fish in enumerate(board.fish) if fish and not sum(board.penguins) >> cell & 1]
    totals = {
        "fish": (sum(loose) + sum(fish for fish, _ in secured), _BOX_FISH),
        "floes": (len(loose) + sum(count for _, count in secured), _BOX_FLOES),
    }
    excess += [f"{total} {noun} in all (the box has {most})" for noun, (total, most) in totals.items() if total > most]
    if excess:
        yield f"the board holds more than the box does: {', '.join(excess)}"


def _left_out(board: ParsedBoard, floes: int) -> Iterator[str]:
    state, placed = board.state, sum(board.penguins).bit_count()
    whole = floes.bit_count() >= _BOX_FLOES
    if placed and "fish" not in board.fields and (state.sc2023 or not (whole or any(state.hand))):
        yield "no scores were given (such as fish=30,28 floes=17,17), so the margin is from here on"
    elif not state.sc2023 and "floes" not in board.fields and board.fields.get("fish", "").strip("0,; \t"):
        yield "the floes taken were not given (such as floes=17,17), so the tie-break counts from here on"
    if whole and "place" not in board.fields and 0 < placed < state.players * PENGUINS_EACH[state.players]:
        yield "placing is taken to be over; if penguins are still in hand, say how many (such as place=2,3)"


def _removed(board: ParsedBoard, floes: int) -> Iterator[str]:
    state = board.state
    for letter, typed, kept in zip(PLAYER_LETTERS, board.penguins, state.penguins, strict=False):
        if typed and not kept:
            yield f"player {letter} cannot slide and was removed from the game, taking the floes on {_listed(typed)}"
    if lost := floes & ~sum(board.penguins) & ~state.free:
        yield f"floes that no penguin can reach were removed: {_listed(lost)}"
    asked, mover = board.fields.get("turn", "").upper(), PLAYER_LETTERS[state.turn]
    if asked and asked != mover and not state.is_over:
        yield f"{asked} cannot move, so the turn passed to {mover}"


def _listed(cells: int) -> str:
    return " ".join(names_in(cells))
