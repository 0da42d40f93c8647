"""Many games, stepped together in C++."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NoReturn, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fishcore import _core
from fishcore._game.cells import seat_of
from fishcore._game.deal import Setup
from fishcore._game.layout import checked_size
from fishcore._game.position import Position, as_position
from fishcore._util.checks import check_iterable, checked_seed, seed_or_fresh, whole_number
from fishcore._util.errors import ArgumentError, FishcoreError, IllegalMoveError, WrongTypeError
from fishcore.envs import _vector
from fishcore.envs._encoding import to_move

_MAX_GAMES = 2**20  # whose masks alone take over a gigabyte
_PICKLE_VERSION = 1


@final
class Batch:
    """`size` games that move together. Every array has a row for each game, and is the caller's to keep.

    The options are those of `fishcore.deal`, whose `size` is `board_size` here. Game `i` starts as
    `deal(seed=seed + i)`. Calls release the GIL. A copy or a pickle goes on as the original would.
    """

    __slots__ = ("_games", "_setup", "_size")

    def __init__(
        self,
        size: int,
        *,
        players: int = 2,
        seed: int | None = None,
        even: bool = False,
        first_row: int = 8,
        rules: str = "classic",
        board_size: tuple[int, int] | str | None = None,
        penguins: int | None = None,
        holes: int = 0,
        mix: Sequence[int] | None = None,
    ) -> None:
        if isinstance(size, tuple | list):
            raise WrongTypeError("a batch's size is its number of games: give rows and columns as board_size")
        self._size = whole_number("size", size, 1, _MAX_GAMES)
        board_size = None if board_size is None else checked_size(board_size, "board_size")
        self._setup = Setup(players, rules, even, first_row, board_size, penguins, holes, mix).checked()
        self._setup.deal(0)  # refuses what cannot be dealt
        self._games = _vector.Batch(self._size, self._setup.native(), seed_or_fresh(seed))

    def __copy__(self) -> "Batch":
        twin = object.__new__(Batch)
        twin._size, twin._setup, twin._games = self._size, self._setup, self._games.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "Batch":
        return self.__copy__()

    def __getstate__(self) -> dict[str, Any]:
        still = self.__copy__()  # another thread may be stepping this one
        return {
            "version": _PICKLE_VERSION,
            "setup": self._setup._asdict(),
            "positions": list(map(str, still)),
            "generators": still._games.generators(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != _PICKLE_VERSION:
            raise ArgumentError(f"this batch has version {state['version']}; this release reads {_PICKLE_VERSION}")
        self._size, self._setup = len(state["positions"]), Setup(**state["setup"]).checked()
        self._games = _vector.Batch(self._size, self._setup.native(), 0)
        self.reset(positions=state["positions"])
        self._games.set_generators(state["generators"])

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, game: int) -> Position:
        """The position of one game."""
        return Position(_core.Position(*self._games.parts(range(self._size)[operator.index(game)])))

    def __iter__(self) -> Iterator[Position]:
        return map(self.__getitem__, range(self._size))

    def __repr__(self) -> str:
        return f"<Batch: {self._size} games of {self.players} players>"

    @property
    def players(self) -> int:
        return self._setup.players

    def reset(
        self,
        *,
        where: ArrayLike | None = None,
        seed: int | None = None,
        positions: Iterable[Position | str] | None = None,
    ) -> None:
        """Start anew the games for which `where` is true, by default all.

        They get new deals, or else `positions`, one for each. With `seed`, game `i` is dealt as `deal(seed=seed + i)`,
        and later deals and random actions follow from that seed.
        """
        chosen = np.ones(self._size, np.bool_) if where is None else self._column("where", where, "b", "booleans")
        seed = None if seed is None else checked_seed(seed)
        if positions is None:
            self._games.deal(chosen, seed)
            return
        games = np.flatnonzero(chosen).tolist()
        self._games.load(list(zip(games, self._states_of(positions, len(games)), strict=True)))
        self._games.deal(np.zeros_like(chosen), seed)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play one action in each game. Returns the rewards, (size, players), and which games are over, (size,).

        A game pays its rewards on the step that ends it, and then ignores its actions until it is reset.
        An illegal action raises IllegalMoveError, and no game moves.
        """
        column = self._column("actions", actions, "iu", "integers")
        refused, rewards, done = self._games.step(column.astype(np.int64, copy=False))
        if refused is not None:
            self._refuse(refused, int(column[refused]))
        return rewards, done

    def observations(self, *, player: int | str | None = None) -> NDArray[np.int16]:
        """(size, 6 + 5 * players, 8, 8), as seen by `player`, or by the player to move in each game."""
        observer = None if player is None else seat_of("player", player, self.players)
        return self._games.observations(observer)

    def masks(self) -> NDArray[np.bool_]:
        """(size, NUM_ACTIONS): which actions are legal. A finished game has none."""
        return self._games.masks()

    def turns(self) -> NDArray[np.int64]:
        """(size,): the player to move, as `Position.turn`."""
        return self._games.turns()

    def scores(self) -> NDArray[np.int64]:
        """(size, players, 2): the fish and floes taken, as `Position.scores`."""
        return self._games.scores()

    def random_actions(self) -> NDArray[np.int64]:
        """(size,): a legal action, each as likely as any other, or -1 in a finished game."""
        return self._games.random_actions()

    def _column(self, name: str, values: ArrayLike, kinds: str, wanted: str) -> NDArray[Any]:
        column = np.asarray(values)
        if column.dtype.kind not in kinds:
            raise WrongTypeError(f"{name} must hold {wanted}, not {column.dtype}")
        if column.size == self._size == 1:
            column = column.reshape(-1)
        if column.shape != (self._size,):
            raise ArgumentError(f"{name} must have the shape ({self._size},), one for each game, not {column.shape}")
        return column

    def _states_of(self, positions: Iterable[Position | str], games: int) -> list[_core.Position]:
        check_iterable("positions", positions, "Positions")
        states = [as_position(position)._state for position in islice(positions, games + 1)]
        if len(states) != games:
            found = "more" if len(states) > games else len(states)
            raise ArgumentError(f"positions must have one for each of the {games} games to reset, not {found}")
        for index, state in enumerate(states):
            if state.players != self.players:
                raise ArgumentError(f"positions[{index}] has {state.players} players, but the batch {self.players}")
        return states

    def _refuse(self, game: int, action: int) -> NoReturn:
        cause = "another thread changed the game or the actions"
        try:
            to_move(action, self[game])
        except FishcoreError as error:
            cause = str(error)
        raise IllegalMoveError(f"game {game}: {cause}")
