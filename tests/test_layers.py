"""Imports and includes point one way."""

import ast
import re
import sys
from pathlib import Path

from processes import output_of

import fishcore

SOURCES = Path(__file__).parent.parent / "src"

# A module may import from its own layer and from those before it.
LAYERS = {
    "plumbing": "_errors _checks _limits _files _locks _ordered _wording",
    "rules": "_core _core_baseline _cells _layout _notation _printing _arrays _moves _scoring _position _setup",
    "solving": "_levels _solution _regions _analysis _solving __init__",
    "tools": "_art _commentary _drawing _records _executors _many _benchmark arena familie",
    "front ends": "_terminal _web envs",
    "command line": "_cli __main__",
}
RANK = {part: rank for rank, parts in enumerate(LAYERS.values()) for part in parts.split()}

# A folder may include from itself, from these and platform.h. A part's module.cpp may also include the bindings.
CPP_LAYERS = {
    "board": set(),
    "endgame": {"board"},
    "search": {"board", "endgame"},
    "bindings": {"board", "endgame", "search"},
    "vector": {"board"},
    "familie": set(),
}


def part_named(name):
    """The module behind `fishcore.name`."""
    if name in RANK or (name.startswith("_") and not name.startswith("__")):
        return name
    return getattr(getattr(fishcore, name), "__module__", "fishcore.__init__").split(".")[1]


def imported_parts(node):
    if isinstance(node, ast.FunctionDef) and node.name == "_repr_svg_":
        return  # a notebook asks the object itself for its picture
    if isinstance(node, ast.Import | ast.ImportFrom):
        assert not getattr(node, "level", 0), "imports are absolute"
        for alias in node.names:
            path = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            if path.split(".")[0] == "fishcore":
                yield part_named(path.split(".")[1]) if "." in path else "__init__"
    for child in ast.iter_child_nodes(node):
        yield from imported_parts(child)


def imports():
    """Each file, the part that it belongs to, and a part that it imports."""
    for file in (SOURCES / "fishcore").rglob("*.py"):
        place = file.relative_to(SOURCES / "fishcore")
        part = place.parts[0].removesuffix(".py")
        assert part in RANK, f"give {part} a layer"
        if part != "__init__":  # the package's front door also names what it loads lazily
            yield from ((str(place), part, used) for used in imported_parts(ast.parse(file.read_bytes())))


def test_python_imports_follow_the_layers():
    found = list(imports())
    assert ("_solving.py", "_solving", "_position") in found
    assert [(file, used) for file, part, used in found if RANK[used] > RANK[part]] == []


def test_familie_shares_only_plumbing_and_front_ends():
    for file, part, used in imports():
        assert part != "familie" or used == part or RANK[used] == 0, (file, used)
        assert used != "familie" or part == used or RANK[part] > RANK[used], file


def test_cpp_includes_follow_the_layers_and_only_bindings_know_python():
    for file in [*SOURCES.glob("cpp/*/*.h"), *SOURCES.glob("cpp/*/*.cpp")]:
        text, folder = file.read_text(encoding="utf-8"), file.parent.name
        used = set(re.findall(r'#include "([^"/]+)/', text))
        if folder == "bindings" or file.name == "module.cpp":
            used -= {"bindings"}
        else:
            assert not re.search(r"#include <(pybind11/|Python\.h)", text), file
        assert used <= CPP_LAYERS[folder] | {folder}, file


def test_importing_fishcore_loads_only_the_solver():
    code = "import sys; before = set(sys.modules); import fishcore; print(*set(sys.modules) - before)"
    loaded = [name.split(".") for name in output_of(code).split()]
    assert {name[0] for name in loaded} - sys.stdlib_module_names == {"fishcore"}
    parts = {name[1] for name in loaded if name[0] == "fishcore" and len(name) > 1}
    assert [part for part in parts if RANK.get(part, 0) > RANK["_solving"]] == []


def test_the_packages_are_reached_without_importing_them_by_name():
    code = "import fishcore as f; print(f.familie.Game().players, f.arena.Engine(level=3).level, f.envs.NUM_ACTIONS)"
    assert output_of(code).split() == ["2", "3", "448"]


def test_every_public_name_exists_and_the_version_is_the_projects():
    assert all(hasattr(fishcore, name) for name in fishcore.__all__)
    assert f'version = "{fishcore.__version__}"' in (SOURCES.parent / "pyproject.toml").read_text(encoding="utf-8")


def test_every_module_loads_without_what_only_unix_has():
    code = """
        import asyncio, importlib, os, pkgutil, signal, subprocess, sys
        import click, numpy, rich.console, uvicorn  # these have their own ways on Windows

        sys.modules.update(dict.fromkeys("fcntl grp pty pwd readline resource termios tty".split()))
        for module, names in ((os, "fork killpg sched_getaffinity"), (signal, "SIGHUP SIGKILL")):
            for name in names.split():
                vars(module).pop(name, None)
        import fishcore

        names = [module.name for module in pkgutil.walk_packages(fishcore.__path__, "fishcore.")]
        skipped = ("__main__", "avx2", "openspiel", "pettingzoo")
        print(len([importlib.import_module(name) for name in names if not name.endswith(skipped)]))
    """
    assert int(output_of(code)) > 100
