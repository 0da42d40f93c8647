# A cell is 8 * row + column, and a set of cells is an int with one bit for each.
# A move is 64 * source + target, with 64 as the source of a placement.
# A value is 256 * fish + floes, where floes is between -64 and 64.

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

CPU_PATH: str
CPU_PATHS: tuple[str, ...]
SOURCE_HASH: str  # of the C++ and the weights

class Position:
    """Settled as the rules would. An impossible one raises ValueError with the cause."""

    def __init__(
        self,
        fish: Sequence[int],
        penguins: Sequence[int],
        hand: Sequence[int],
        taken: Sequence[tuple[int, int]],
        turn: int,
        sc2023: bool,
        size: tuple[int, int] = (8, 8),
    ) -> None: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def players(self) -> int: ...
    @property
    def turn(self) -> int: ...
    @property
    def sc2023(self) -> bool: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def free(self) -> int: ...
    @property
    def free_floes(self) -> int: ...
    @property
    def contested_floes(self) -> int: ...
    @property
    def fish(self) -> bytes:
        """The uncounted fish on each of the 64 cells."""
    @property
    def penguins(self) -> tuple[int, ...]: ...
    @property
    def reach(self) -> tuple[int, ...]:
        """The free floes that each player could ever get to."""
    @property
    def hand(self) -> tuple[int, ...]: ...
    @property
    def taken(self) -> tuple[tuple[int, int], ...]: ...
    @property
    def secured(self) -> tuple[tuple[int, int], ...]: ...
    @property
    def has_won(self) -> tuple[bool, ...]: ...
    def moves(self) -> list[int]: ...
    def played(self, move: int, /) -> Position:
        """An illegal move raises ValueError with the cause."""
    def symmetries(self) -> list[tuple[Position, bytes]]:
        """Each image, and the cell to which each floe went, with 255 for water."""
    def perft(self, depth: int, /) -> int: ...

def position_of(text: bytes, /) -> Position | None:
    """None unless the text is just what `str` gives for a position."""

class Setup:
    def __init__(
        self,
        players: int,
        sc2023: bool,
        first_row: int,
        even: bool,
        size: tuple[int, int] | None,
        penguins: int | None,
        holes: int,
        mix: Sequence[int] | None,
        /,
    ) -> None: ...

def deal(setup: Setup, seed: int, /) -> Position:
    """Raises ValueError with the cause for what cannot be dealt."""

# line, exact, margin, lower, upper, depth, nodes, seconds, expected fish, four chances, the value tested,
# moves settled, positions visited, error
_Report = tuple[
    list[int], bool, int, int, int, int, int, float, float, tuple[float, ...], int | None, int, int | None, float
]

class Engine:
    """Owns the tables, which grow on demand up to `memory` bytes. One call at a time: a second raises RuntimeError.

    The calls release the GIL and let Ctrl-C through. A limit of None is no limit.
    """

    def __init__(self, memory: int) -> None: ...
    def solve(
        self,
        position: Position,
        player: int,
        seconds: float | None,
        depth: int | None,
        nodes: int | None,
        threads: int,
        outcome_only: bool,
        progress: Callable[[list[_Report]], object] | None,
        coalition: bool,
        /,
    ) -> list[_Report]:
        """One report. `progress` is called on the calling thread when something is learnt, and ten times a second."""
    def analyze(
        self,
        position: Position,
        player: int,
        seconds: float | None,
        depth: int | None,
        nodes: int | None,
        threads: int,
        outcome_only: bool,
        progress: Callable[[list[_Report]], object] | None,
        only: Sequence[int] | None,
        top: int,
        coalition: bool,
        /,
    ) -> list[_Report]: ...
    def evaluate(self, position: Position, player: int, /) -> tuple[float, float]: ...
    def policy(self, position: Position, /) -> list[float]:
        """In the order of the legal moves."""
    def evaluate_rows(self, rows: NDArray[np.int16], players: int, sc2023: bool, /) -> NDArray[np.float64]:
        """The fish and the chances, as two rows. bindings/engine.cpp has the layout of `rows`."""
    def choose(
        self,
        position: Position,
        seconds: float | None,
        depth: int | None,
        nodes: int | None,
        threads: int,
        seed: int | None,
        error: int,
        progress: Callable[[list[_Report]], object] | None,
        /,
    ) -> int:
        """A move to play. `error` is the size, as a value, of the seeded errors with which moves are judged."""
    def sample(self, setup: Setup, floes: int, seed: int, /) -> Position: ...
    def regions(
        self, position: Position, seconds: float | None, /
    ) -> list[tuple[int, int, tuple[list[int], int, int] | None]]:
        """Floes, penguins, and for a private region the best route found, its value and the most that there can be."""

# In a long proof a value is what A has still to gain on B. src/cpp/long_proof has the details.
# Does A gain at least this value, in the game that favours B (-1), nobody (0) or A (1)? Then a guess at the answer.
# None asks only for an estimate.
_Job = tuple[int, int, int] | None
# The bound if there is an answer, whether the budget ran out, an estimate, its depth, nodes.
_JobResult = tuple[int | None, bool, int, int, int]

class ProofManager:
    """`stored` gives a store's row for a key, from `own_lower` on. Facts that cannot be true raise ValueError."""

    def __init__(
        self, root: Position, outcome_only: bool, stored: Callable[[str], Sequence[int]] | None, /
    ) -> None: ...
    def is_finished(self) -> bool: ...
    def assign(self, idle: Sequence[int], budget: int | None, /) -> list[tuple[int, int, Position, _Job, int]]:
        """For each job its number, worker, position, question and budget."""
    def finish(self, job: int, result: _JobResult | None, /) -> None: ...
    def pointless(self) -> list[int]: ...
    def unsaved(self) -> list[tuple[str, tuple[int, ...]]]:
        """The keys and rows that have changed since the last call."""
    def status(self, nodes: int, seconds: float, searched: int, /) -> tuple[_Report, int, float, tuple[float, float]]:
        """For the player to move; then the open leaves, the nodes left and their range. `searched` is of all runs."""
    def work_inputs(self, searched: int, /) -> list[float]:
        """What that guess goes by, for fitting it."""

class LeafSolver:
    """Threads may share one. `solve` releases the GIL, lets Ctrl-C through, and asks `stops` forty times a second."""

    def __init__(self, root: Position, memory: int, /) -> None: ...
    def solve(
        self, leaf: Position, job: _Job, budget: int | None, threads: int, stops: Callable[[], bool], /
    ) -> _JobResult: ...
