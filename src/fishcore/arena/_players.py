"""The built-in players, and the name for an outside one."""

import os
import random
import shlex
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from fishcore._engine.solver import best_move
from fishcore._game.moves import Move
from fishcore._game.position import Position, unfinished
from fishcore._util.checks import check_iterable, whole_number
from fishcore._util.cores import MAX_THREADS
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted

_ONE_MOVE = Position.parse("A11....../......../......../......../......../......../......../........")


def random_player(position: Position, *, rng: random.Random | None = None) -> Move:
    """Any legal move."""
    return (rng or random).choice(unfinished(position, "no move to play").legal_moves())


def greedy_player(position: Position, *, rng: random.Random | None = None) -> Move:
    """Any of the moves that land on the most fish."""
    position = unfinished(position, "no move to play")
    moves, ice = position.legal_moves(), position.ice
    most = max(ice[move.target] for move in moves)
    return (rng or random).choice([move for move in moves if ice[move.target] == most])


@dataclass(frozen=True, kw_only=True, repr=False)
class Engine:
    """`best_move` as a player. With no level, time, nodes or depth of its own, it takes the time that it is given."""

    level: int | str | None = None
    time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    threads: int = 1
    memory: int | None = None

    def __post_init__(self) -> None:
        # A bad option is refused now, in best_move's words, and not as a forfeit in every game.
        self(_ONE_MOVE)
        whole_number("threads", self.threads, 1, MAX_THREADS)

    def __call__(self, position: Position, *, time: float | None = None, rng: random.Random | None = None) -> Move:
        options = self._options()
        if time is not None and self.time is None and not self._counts_work:
            options["time"] = time
        return best_move(position, seed=rng.getrandbits(32) if rng else None, **options)

    def __repr__(self) -> str:
        return f"Engine({', '.join(self._settings())})"

    def __str__(self) -> str:
        """The seat as the command line spells it."""
        return f"engine:{','.join(self._settings())}".removesuffix(":")

    @property
    def _counts_work(self) -> bool:
        return (self.level, self.nodes, self.depth) != (None, None, None)

    def _options(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def _settings(self) -> list[str]:
        return [f"{name}={value}" for name, value in self._options().items() if (name, value) != ("threads", 1)]


@dataclass(frozen=True, init=False)
class Program:
    """An outside program that reads `go MILLISECONDS POSITION` and answers `bestmove MOVE`.

    `command` is a path, a list of words, or a line that is split into words. No shell runs it.
    """

    command: tuple[str, ...]

    def __init__(self, command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]) -> None:
        if isinstance(command, str):
            command = _split(command)
        elif isinstance(command, os.PathLike):
            command = [os.path.abspath(command)]  # noqa: PTH100
        check_iterable("command", command, "words")
        words = list(command)
        if not all(isinstance(word, str | os.PathLike) for word in words):
            raise WrongTypeError(f"command must be a list of words, not {quoted(command)}")
        if not words:
            raise ArgumentError("a program's command is empty")
        object.__setattr__(self, "command", tuple(map(os.fspath, words)))

    def __str__(self) -> str:
        return shlex.join(self.command)


def _split(line: str) -> list[str]:
    if os.path.isfile(line):  # noqa: PTH113  (Path raises on a long line)
        return [line]
    try:
        return shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise ArgumentError(f"cannot split the command {line!r} into words: {str(error).lower()}") from None
