"""A position of the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, final

from fishcore import _core
from fishcore._game.arrays import NO_PENGUIN, listed, read_grid, read_penguins, read_scores
from fishcore._game.cells import CELL_NAMES, FULL_SIZE, cells_in, names_in, seat_of
from fishcore._game.layout import build_state, checked_size
from fishcore._game.moves import MOVES, Move, MoveList, code_of
from fishcore._game.notation import MAX_TEXT, read_layout
from fishcore._game.notation.diagram import diagram_of
from fishcore._game.scores import Score
from fishcore._util.checks import MAX_DEPTH, whole_number
from fishcore._util.errors import ArgumentError, IllegalMoveError, NotationError, WrongTypeError, quoted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@final
class Position:
    """The board, the scores and the turn. Immutable, hashable and picklable; `str` gives its text.

    Get one from `fishcore.deal`, `Position.parse` or `Position.from_arrays`.
    """

    __slots__ = ("_state",)

    def __init__(self, state: _core.Position, /) -> None:
        if type(state) is not _core.Position:
            raise WrongTypeError("make a Position with Position.parse, Position.from_arrays or fishcore.deal")
        self._state = state

    @staticmethod
    def parse(text: str) -> Position:
        """Read a position's text, and settle it as the rules would."""
        short = isinstance(text, str) and len(text) <= MAX_TEXT
        ours = short and _core.position_of(text.rstrip().encode(errors="replace"))
        return Position(ours or read_layout(text).settled())

    @staticmethod
    def from_arrays(
        fish: ArrayLike,
        penguins: ArrayLike | Sequence[Sequence[str]] | None = None,
        *,
        players: int | None = None,
        turn: int | str = 0,
        in_hand: Sequence[int] | None = None,
        scores: Sequence[tuple[int, int]] | None = None,
        rules: str = "classic",
        size: tuple[int, int] | str | None = None,
    ) -> Position:
        """Build a position from eight rows of fish, with 0 for water. What is left out defaults as in the text.

        `penguins` is a grid of the same shape that holds each penguin's player and -1 elsewhere, or a list of
        cells for each player. With `size`, the grids may have just that many rows and columns.
        """
        size = FULL_SIZE if size is None else checked_size(size)
        sets, seats = read_penguins([] if penguins is None else penguins, size)
        taken_fish, taken_floes = (None, None) if scores is None else read_scores(scores)
        state = build_state(
            read_grid("fish", fish, 0, 4, size),
            sets,
            players=seats if players is None else whole_number("players", players, 2, 4),
            hand=None if in_hand is None else listed("in_hand", in_hand),
            taken_fish=taken_fish,
            taken_floes=taken_floes,
            turn=seat_of("turn", turn),
            rules=rules,
            size=size,
        )
        return Position(state)

    def to_arrays(self) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """Two new 8×8 arrays by row and column: the uncounted fish, and each penguin's player with -1 elsewhere."""
        import numpy as np  # here, because it takes longer to load than all of fishcore

        owners = np.full(64, NO_PENGUIN, np.int8)
        for player, cells in enumerate(self._state.penguins):
            owners[cells_in(cells)] = player
        return np.array(list(self._state.fish), np.int8).reshape(8, 8), owners.reshape(8, 8)

    @property
    def players(self) -> int:
        return self._state.players

    @property
    def rules(self) -> str:
        return "sc2023" if self._state.sc2023 else "classic"

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns that are drawn. It has no effect on play, so `==` ignores it."""
        return self._state.size

    @property
    def turn(self) -> int:
        """The player to move, from 0. It is 0 once the game is over."""
        return self._state.turn

    @property
    def is_over(self) -> bool:
        return self._state.is_over

    @property
    def in_hand(self) -> tuple[int, ...]:
        """How many penguins each player has yet to place."""
        return self._state.hand

    @property
    def penguins(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each player's penguins, in reading order."""
        return tuple(map(names_in, self._state.penguins))

    @property
    def ice(self) -> dict[str, int]:
        """The uncounted fish on every floe, those under penguins included."""
        occupied = sum(self._state.penguins)
        return {CELL_NAMES[cell]: fish for cell, fish in enumerate(self._state.fish) if fish or occupied >> cell & 1}

    @property
    def free_floes(self) -> int:
        """How many floes have no penguin on them."""
        return self._state.free_floes

    @property
    def contested_floes(self) -> int:
        """How many free floes more than one player can reach. While penguins are being placed, that is all of them."""
        return self._state.contested_floes

    @property
    def scores(self) -> tuple[Score, ...]:
        """What each player has taken."""
        return tuple(map(Score._make, self._state.taken))

    @property
    def secured(self) -> tuple[Score, ...]:
        """What each player has taken, with the floes under their penguins."""
        return tuple(map(Score._make, self._state.secured))

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over. Several players are a draw."""
        return tuple(player for player, won in enumerate(self._state.has_won) if won)

    def legal_moves(self) -> list[Move]:
        """By source and then target, in reading order. `in` also finds a move by its text."""
        return MoveList([MOVES[code] for code in self._state.moves()])

    def is_legal(self, move: Move | str) -> bool:
        """Whether `play` would take this move or its text."""
        try:
            return code_of(move) in self._state.moves()
        except NotationError:
            return False

    def play(self, move: Move | str) -> Position:
        """The position after a move. An illegal one raises IllegalMoveError with the reason."""
        code = code_of(move)
        try:
            return Position(self._state.played(code))
        except ValueError as error:
            raise IllegalMoveError(f"{MOVES[code]} is illegal: {error}") from None

    def symmetries(self) -> list[Position]:
        """Itself, then mirrored, upside down and both, as far as these fit the board. All are the same game."""
        return [Position(state) for state, _ in self._state.symmetries()]

    def move_symmetries(self, move: Move | str) -> list[Move]:
        """What a move, now or later in the game, becomes in each of `symmetries()`."""
        source, target = divmod(code_of(move), 64)
        maps = [(*cells, 64) for _, cells in self._state.symmetries()]  # the hand stays the hand
        if max(maps[0][source], maps[0][target]) > 64:
            raise IllegalMoveError(f"{move} begins or ends in water")
        return [MOVES[64 * cells[source] + cells[target]] for cells in maps]

    def diagram(self) -> str:
        """A hex diagram with coordinates, for people."""
        return diagram_of(str(self), self.size)

    def _key(self) -> tuple[object, ...]:
        state = self._state
        return state.fish, state.penguins, state.turn, state.hand, state.taken, state.sc2023

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return str(self._state)

    def __repr__(self) -> str:
        return f"Position.parse('{self}')"

    def __deepcopy__(self, memo: object) -> Position:
        return self  # OpenSpiel clones a state by deep copies

    def __reduce__(self) -> tuple[Any, ...]:
        return Position.parse, (str(self),)


def as_position(position: Position | str, name: str = "position") -> Position:
    """A user's argument, which may also be text."""
    if not isinstance(position, Position | str):
        raise WrongTypeError(f"{name} must be a Position or its text, not {quoted(position)}")
    return Position.parse(position) if isinstance(position, str) else position


def unfinished(position: Position | str, lacking: str) -> Position:
    """A user's argument. A finished game is refused for what it is `lacking`, such as "no move to play"."""
    if (position := as_position(position)).is_over:
        raise ArgumentError(f"the game is over, so there is {lacking}")
    return position


def checked_move(position: Position, move: Move | str) -> Move:
    """A user's argument. An illegal one is refused with the reason."""
    position.play(move)
    return MOVES[code_of(move)]


def perft(position: Position | str, depth: int) -> int:
    """Count the sequences of exactly `depth` moves. Stuck players are skipped, and a game over early counts 0."""
    return as_position(position)._state.perft(whole_number("depth", depth, 0, MAX_DEPTH))
