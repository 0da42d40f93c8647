"""What a player is made of, as far as that can be seen, so that a results file does not outlast a change to it."""

import ast
import dis
import hashlib
import os
import shutil
import sys
import types
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from fishcore import _core
from fishcore.arena._functions import FunctionInFile
from fishcore.arena._players import Engine, Program

_NOT_OWN = Path(os.__file__).parent, Path(__file__).parents[1]  # the standard library and fishcore


def digests(players: Mapping[str, object], *, with_data: bool) -> dict[str, str]:
    """One for each part of each named player. Lists and the like count only `with_data`, as they may be caches."""
    parts: defaultdict[str, Any] = defaultdict(hashlib.sha256)
    for name, player in players.items():
        files = files_of(player)
        if isinstance(player, Engine):
            parts[f"the engine of {name}"].update(_core.SOURCE_HASH.encode())
        elif callable(player):
            for kind in ("code", "data")[: 1 + with_data]:
                text = ascii(list(_constants(player, files, with_data=kind == "data")))
                parts[f"the {kind} of {name} in Python 3.{sys.version_info.minor}"].update(text.encode())
        for file in _with_imports(files):
            with suppress(OSError), file.open("rb") as stream:
                for block in iter(partial(stream.read, 1 << 20), b""):
                    parts[f"the file {file.name} of {name}"].update(block)
    return {part: digest.hexdigest()[:12] for part, digest in parts.items()}


def files_of(player: object) -> list[Path]:
    """Those that its name shows."""
    if isinstance(player, Program):
        words = [word.rpartition("=")[2] for word in player.command[1:] if not word.endswith(".log")]
        words.insert(0, shutil.which(os.path.expanduser(player.command[0])) or "")  # noqa: PTH111
        modules = (word for flag, word in pairwise(words) if flag == "-m")
        named = [Path(word) for word in words if os.path.isfile(word)]  # noqa: PTH113  (Path raises on a long word)
        return [*named, *(file for module in modules for file in _modules(f"{module}.__main__", [Path()]))]
    return [player.path] if isinstance(player, FunctionInFile) else []


def _with_imports(files: Iterable[Path]) -> list[Path]:
    """And the user's own modules that they import, directly or not."""
    found = list(dict.fromkeys(file.absolute() for file in files))
    roots = [file.parent for file in found] + [Path(folder).absolute() for folder in ("", *sys.path)]
    for file in found:  # which grows meanwhile
        with suppress(OSError, SyntaxError, ValueError, IndexError):
            for node in ast.walk(ast.parse(file.read_bytes() if file.suffix == ".py" else "")):
                for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                    name, level = f"{getattr(node, 'module', '') or ''}.{alias.name}", getattr(node, "level", 0)
                    modules = _modules(name.lstrip("."), [file.parents[level - 1]] if level else roots)
                    found += [module for module in dict.fromkeys(modules) if module not in found]
    return found


def _modules(name: str, roots: Sequence[Path]) -> Iterator[Path]:
    """The files that importing this dotted name may load."""
    for folder in filter(_is_own, roots):
        for part in name.split("."):
            files = [folder / f"{part}.py", folder / part / "__init__.py", *folder.glob(f"{part.strip('*')}.*so")]
            yield from (file for file in files if file.is_file() and _is_own(file))
            folder /= part


def _is_own(file: Path) -> bool:
    return {"site-packages", "dist-packages"}.isdisjoint(file.parts) and not any(map(file.is_relative_to, _NOT_OWN))


def _constants(function: object, files: list[Path], *, with_data: bool) -> Iterator[object]:
    """The code and the values that a function reaches. The files of the user's modules that it uses go to `files`."""
    waiting, seen = [function], {}
    while waiting:
        if isinstance(value := waiting.pop(), int | float | str | bytes | None):
            yield value
        elif id(value) not in seen and (with_data or not (isinstance(value, list | dict) or _is_array(value))):
            seen[id(value)] = value  # kept, so that nothing else gets its id
            name = value.__name__ if isinstance(value, types.ModuleType) else getattr(value, "__module__", "builtins")
            file = Path(getattr(sys.modules.get(name), "__file__", None) or _NOT_OWN[0])
            if name != "__main__" and _is_own(file):  # a script's other lines, such as its games, may change
                files.append(file)
            waiting += _parts(value, name == "__main__" or _is_own(file))


def _parts(value: Any, is_own: bool) -> Iterable[object]:
    match value:
        case tuple() | list() | dict():
            return value.items() if isinstance(value, dict) else value
        case _ if _is_array(value):
            return (value.tobytes(),)
        case partial():
            return value.func, value.args, *value.keywords.items()
        case types.MethodType() | staticmethod():
            return value.__func__, getattr(value, "__self__", None)
        case types.CodeType():
            return value.co_code, value.co_names, value.co_consts
        case types.FunctionType() if is_own:
            cells = [cell.cell_contents for cell in value.__closure__ or () if cell != types.CellType()]
            used = map(value.__globals__.get, _global_names(value.__code__))
            return value.__code__, value.__defaults__, *(value.__kwdefaults__ or {}).items(), *used, *cells
        case types.ModuleType() | types.FunctionType():
            return (value.__name__,)
    members = [item for item in getattr(value, "__dict__", {}).items() if item[0] != "__firstlineno__"]
    return (*getattr(value, "__bases__", [type(value)]), *members) if is_own else ()


def _is_array(value: object) -> bool:
    return hasattr(type(value), "tobytes")


def _global_names(code: types.CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, types.CodeType) for name in _global_names(each)]
    return [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"] + inner
