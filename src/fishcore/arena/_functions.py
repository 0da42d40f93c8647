"""A user's Python function as a player: finding it in a file, calling it, and sending it to another process."""

import functools
import inspect
import pickle
import random
import reprlib
import sys
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError

Function = Callable[..., Move | str]


@dataclass(frozen=True)
class FunctionInFile:
    """`file.py:name`. The source is read once, so that every game and every machine plays the same bot."""

    path: Path
    name: str
    source: bytes = field(repr=False)

    def load(self) -> Function:
        module = types.ModuleType(f"_fishcore_bot_{self.path.stem}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up here
        if str(self.path.parent) not in sys.path:  # as for a script, the files beside it can be imported
            sys.path.insert(0, str(self.path.parent))
        exec(compile(self.source, self.path, "exec"), vars(module))
        function: Function | None = vars(module).get(self.name)
        if not callable(function):
            raise ArgumentError(f"{self.path.name} has no function called {self.name!r}")
        return function


class Caller:
    """Calls a function with those of `time` and `rng` that it takes."""

    def __init__(self, function: Function | FunctionInFile) -> None:
        self._function = function.load() if isinstance(function, FunctionInFile) else function
        self._wanted = _wanted(self._function)

    def __call__(self, position: Position, time: float, rng: random.Random) -> str:
        offered = {"time": time, "rng": rng}
        answer = self._function(position, **{name: offered[name] for name in self._wanted})
        return str(answer) if isinstance(answer, Move | str) else reprlib.repr(answer)


def _wanted(function: Function) -> set[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # a compiled function may not say
        return set()
    wanted = {"time", "rng"}
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        wanted &= {parameter.name for parameter in parameters}
    return wanted - set(function.keywords) if isinstance(function, functools.partial) else wanted


def name_of(function: Function) -> str:
    return getattr(_unwrapped(function), "__name__", type(_unwrapped(function)).__name__).strip("<>")


def _unwrapped(function: Any) -> Any:
    return function.func if isinstance(function, functools.partial) else function


def pack(function: Function | FunctionInFile, name: str) -> bytes:
    """A pickle for another process. A function that could not be imported there is sent whole."""
    if type(function).__module__.startswith("fishcore."):
        return pickle.dumps(function)
    import cloudpickle

    module = sys.modules.get(getattr(_unwrapped(function), "__module__", None) or "")
    whole = module and not _importable(module) and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    if whole:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise ArgumentError(f"{name!r} cannot be sent to another process ({error}): use in_process=True") from error
    finally:
        if whole:
            cloudpickle.unregister_pickle_by_value(module)


def _importable(module: types.ModuleType) -> bool:
    package = module.__name__.partition(".")[0]
    return package in ("fishcore", *sys.builtin_module_names) or PathFinder.find_spec(package) is not None
