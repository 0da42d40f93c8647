"""Signs that a position which can be read is not the one that its author meant."""

from collections.abc import Iterator

from fishcore import _core
from fishcore._game.cells import CELL_NUMBERS, PLAYER_LETTERS, names_in
from fishcore._game.layout import PENGUINS_EACH
from fishcore._game.notation.fields import COUNTED
from fishcore._game.notation.lenient import TypedBoard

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


def _beyond_the_box(board: TypedBoard, state: _core.Position, floes: int) -> Iterator[str]:
    loose = [fish for cell, fish in enumerate(board.fish) if fish and not sum(board.penguins) >> cell & 1]
    totals = {
        "fish": (sum(loose) + sum(fish for fish, _ in state.secured), _BOX_FISH),
        "floes": (len(loose) + sum(count for _, count in state.secured), _BOX_FLOES),
    }
    if all(floes & outside for outside in _OUTSIDE):
        if _is_ours(board) and totals["floes"][0] > _BOX_FLOES:
            return  # it was dealt with eight rows of eight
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
    excess += [f"{total} {noun} in all (the box has {most})" for noun, (total, most) in totals.items() if total > most]
    if excess:
        yield f"the board holds more than the box does: {', '.join(excess)}"


def _left_out(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    placed = sum(board.penguins).bit_count()
    whole = _is_whole(board)
    if placed and "fish" not in board.fields and (state.sc2023 or not (whole or any(state.hand))):
        yield "no scores were given (such as fish=30,28 floes=17,17), so the margin is from here on"
    elif not state.sc2023 and "floes" not in board.fields and board.fields.get("fish", "").strip("0-,; \t"):
        yield "the floes taken were not given (such as floes=17,17), so the tie-break counts from here on"
    if whole and "place" not in board.fields and 0 < placed < state.players * PENGUINS_EACH[state.players]:
        yield "placing is taken to be over; if penguins are still in hand, say how many (such as place=2,3)"


def _odd_players(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    owned = [cells.bit_count() + in_hand for cells, in_hand in zip(board.penguins, state.hand, strict=False)]
    if sum(owned) == 0 or (sum(owned) == 1 and _is_whole(board)):  # the second has a note about placing
        return
    for player, (letter, count) in enumerate(zip(PLAYER_LETTERS, owned, strict=False)):
        has_score = any(state.taken[player])
        if not count and not has_score and player >= 2:
            yield f"{letter} has no penguins and no score, yet counts as one of {state.players} players"
        elif not count and not (_is_ours(board) and has_score):  # real games lose players too
            yield f"{letter} has no penguins, and is taken to have left the game"
    if state.players > 2 and owned[-1] == 1 < max(owned):
        last = PLAYER_LETTERS[state.players - 1]
        yield f"{last} has only one penguin, which makes this a game of {state.players} players; check that it is meant"


def _odd_scores(board: TypedBoard, state: _core.Position) -> Iterator[str]:
    given = {name: numbers for name in COUNTED if (numbers := board.numbers(name))}
    for name, numbers in given.items():
        for player, number in enumerate(numbers):
            whose = f"{PLAYER_LETTERS[player]}'s {COUNTED[name]}"
            if number is None:
                yield f"{whose} were left blank, and count as 0"
            elif number == 0 and _cannot_be_zero(given, name, player):
                yield f"{whose} are 0, which does not fit the other scores; check that they were not left blank"
    if any(board.fish) and not any(board.penguins) and any(map(any, state.taken)):
        yield "there are scores but no penguins on the board; check that none was forgotten"


def _cannot_be_zero(given: dict[str, list[int | None]], name: str, player: int) -> bool:
    """Fish come with floes, and everybody has had a move by the time that a rival has had two."""
    if name == "place" or not any(given[name]):
        return False
    other = given.get("floes" if name == "fish" else "fish")
    return bool(other and other[player]) or max(filter(None, given[name])) > (4 if name == "fish" else 1)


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


def _is_ours(board: TypedBoard) -> bool:
    """Whether it has just the fields that fishcore writes."""
    return board.fields.keys() - {"size"} == {"turn", "place", "fish", "floes", "rules"}


def _listed(cells: int) -> str:
    return " ".join(names_in(cells))
