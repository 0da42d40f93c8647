"""From what a user names as a player to something that can take a seat, here or on another machine."""

import hashlib
import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fishcore._engine.levels import LEVELS
from fishcore._util.errors import ArgumentError, reworded
from fishcore.arena._functions import Function, FunctionInFile, name_of, pack
from fishcore.arena._game import Seat
from fishcore.arena._players import Engine, Program, greedy_player, random_player
from fishcore.arena._scale import RATINGS
from fishcore.arena._seats import CalledSeat, HostedSeat, ProgramSeat

Player = Function | Program | str | os.PathLike[str]
Resolved = Function | Program | FunctionInFile

_INSTANT: dict[str, Function] = {"random": random_player, "greedy": greedy_player}
_FORMS = "random, greedy, engine, engine:level=3, FILE.py:FUNCTION or a program's command"


class Entrant(NamedTuple):
    """A player in a match. `identity` is what must not change when the match resumes."""

    name: str
    identity: str
    time: float
    is_timed: bool  # whether it is expected to keep to that time
    threads: int
    take_seat: Callable[[], Seat]
    rating: int | None  # a built-in player's place on the fixed scale


def enter(
    players: Sequence[Player],
    names: Sequence[str] | None,
    times: Sequence[float],
    timeout: float | None,
    *,
    in_process: bool,
    on_executor: bool,
) -> list[Entrant]:
    resolved = [resolve(player) for player in players]
    names = _numbered([_name(player) for player in resolved] if names is None else names)
    entrants = []
    for player, name, time in zip(resolved, names, times, strict=True):
        engine = player if isinstance(player, Engine) else None
        time = engine.time if engine and engine.time is not None else time
        if timeout is not None and timeout <= time:
            raise ArgumentError(
                f"timeout must be longer than the {time:g} s that {name!r} has for a move, not {timeout}"
            )
        instant, counts_work = _instant_name(player), bool(engine and engine._counts_work)
        allowed = timeout or (None if counts_work else 2 + 2 * time)  # counted work takes as long as the machine needs
        take_seat: Callable[[], Seat]
        if isinstance(player, Program):
            take_seat = partial(ProgramSeat, _located(player), name, time, allowed)
        elif in_process or instant or (engine and on_executor):
            take_seat = partial(CalledSeat, player, time)
        else:
            paths = [str(Path(path).absolute()) for path in sys.path]
            take_seat = partial(HostedSeat, pack(player, name), paths, name, time, allowed)
        is_timed, threads = not (instant or counts_work), engine.threads if engine else 1
        rating = RATINGS.get(engine.level if engine else instant)
        entrants.append(Entrant(name, _identity(player), time, is_timed, threads, take_seat, rating))
    return entrants


def resolve(player: Player) -> Resolved:
    if isinstance(player, os.PathLike):
        return Program(player)
    if isinstance(player, Program) or callable(player):
        return player
    if not isinstance(player, str):
        raise ArgumentError(f"{player!r} is not a player: give a function, a Program, or one of {_FORMS}")
    if player in _INSTANT:
        return _INSTANT[player]
    if player.partition(":")[0] == "engine":
        return _engine(player)
    if found := re.fullmatch(r"(.+\.py):(\w+)", player):
        path = Path(found[1]).expanduser().absolute()
        if not path.is_file():
            raise ArgumentError(f"player {player!r}: there is no file {found[1]!r}")
        return FunctionInFile(path, found[2], path.read_bytes())
    return Program(player)


def _engine(text: str) -> Engine:
    known = [option.name for option in fields(Engine)]
    options: dict[str, Any] = {}
    with reworded(f"player {text!r}", ArgumentError):
        for setting in filter(None, text.partition(":")[2].split(",")):
            name, _, value = (part.strip() for part in setting.partition("="))
            if name not in known:
                raise ArgumentError(f"the engine's options are {', '.join(known)}, as in engine:level=3")
            if name in options:
                raise ArgumentError(f"{name} is given twice")
            options[name] = value if name == "level" and value in LEVELS else _number(name, value)
        return Engine(**options)


def _number(name: str, value: str) -> float:
    try:
        return float(value) if name == "time" else int(value)
    except ValueError:
        kind = "a number of seconds" if name == "time" else "a whole number"
        raise ArgumentError(f"{name} must be {kind}, not {value!r}") from None


def _located(program: Program) -> list[str]:
    first, *rest = program.command
    if found := shutil.which(os.path.expanduser(first)):  # noqa: PTH111  (Path would drop a leading "./")
        return [str(Path(found).absolute()) if os.sep in first else first, *rest]
    if first.endswith(".py"):
        hint = f"name a function in it as {first}:FUNCTION, or run it as 'python {first}'"
    elif os.path.isfile(first):  # noqa: PTH113
        hint = "the file is not executable" if os.sep in first else f"to run that file, write ./{first}"
    else:
        hint = f"no such program; a player is {_FORMS}"
    raise ArgumentError(f"player {str(program)!r}: {hint}")


def _instant_name(player: Resolved) -> str | None:
    return next((name for name, function in _INSTANT.items() if player is function), None)


def _name(player: Resolved) -> str:
    if isinstance(player, Program):
        return " ".join(Path(word).name or word for word in player.command)
    if isinstance(player, FunctionInFile):
        return f"{player.path.name}:{player.name}"
    return str(player) if isinstance(player, Engine) else _instant_name(player) or name_of(player)


def _identity(player: Resolved) -> str:
    if isinstance(player, FunctionInFile):
        return f"{_name(player)} (source {hashlib.sha256(player.source).hexdigest()[:12]})"
    return str(player) if isinstance(player, Program) else _name(player)


def _numbered(names: Sequence[str]) -> list[str]:
    """The names, with equal ones told apart."""
    while len(set(names)) < len(names):
        counts = Counter(names)
        names = [f"{name} #{names[:i].count(name) + 1}" if counts[name] > 1 else name for i, name in enumerate(names)]
    return list(names)
