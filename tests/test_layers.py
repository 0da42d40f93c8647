"""Imports and includes point one way."""

import ast
import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from processes import output_of

import fishcore

SOURCES = Path(__file__).parent.parent / "src"

# A part may import from itself and from those before it. `__init__` is the package's front door.
LAYERS = """_util _core _game _engine _render _parallel _long_proof _benchmark arena envs familie _explain _records
            _review __init__ _ui _cli __main__"""
RANK = {part: rank for rank, part in enumerate(LAYERS.split())}

FILES = {
    ".".join(file.relative_to(SOURCES).with_suffix("").parts).removesuffix(".__init__"): file
    for file in (SOURCES / "fishcore").rglob("*.py")
}


def part_of(module):
    return f"{module}.__init__".split(".")[1]


def imported_by(file):
    """Every module of ours that a file imports, also inside a function or only for its types."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in FILES)
        elif isinstance(node, ast.ImportFrom) and node.module in FILES:
            assert not node.level, "imports are absolute"
            for alias in node.names:
                if (path := f"{node.module}.{alias.name}") in FILES:
                    yield path
                elif not (node.module in ("fishcore", "fishcore.familie") and alias.name in NATIVE):
                    yield node.module


NATIVE = ("_core_baseline", "_native")
IMPORTS = {module: set(imported_by(file)) for module, file in FILES.items()}


def test_imports_follow_the_layers():
    assert "fishcore._game.position" in IMPORTS["fishcore._engine.solver"]
    for module, imported in IMPORTS.items():
        assert [used for used in imported if RANK[part_of(used)] > RANK[part_of(module)]] == [], module


def test_no_imports_form_a_circle():
    TopologicalSorter(IMPORTS).prepare()  # raises CycleError with the circle


def test_familie_shares_only_plumbing_and_front_ends():
    for module, imported in IMPORTS.items():
        parts = set(map(part_of, imported))
        assert part_of(module) != "familie" or parts <= {"familie", "_util"}, module
        assert "familie" not in parts or part_of(module) in ("familie", "__init__", "_ui", "_cli"), module


def test_importing_fishcore_loads_only_the_solver():
    code = """
        import sys
        before = set(sys.modules)
        import fishcore
        print(*(sys.modules[name].__name__ for name in set(sys.modules) - before))
    """
    loaded = [name.split(".") for name in output_of(code).split()]
    assert {name[0] for name in loaded} - sys.stdlib_module_names == {"fishcore"}
    parts = {name[1] for name in loaded if name[0] == "fishcore" and len(name) > 1}
    assert [part for part in parts if RANK.get(part, 0) > RANK["_render"]] == []
    assert ["fishcore", "_render", "drawing"] not in loaded


def test_the_packages_are_reached_without_importing_them_by_name():
    code = "import fishcore as f; print(f.familie.Game().players, f.arena.Engine(level=3).level, f.envs.NUM_ACTIONS)"
    assert output_of(code).split() == ["2", "3", "448"]


def test_every_public_name_exists():
    assert all(hasattr(fishcore, name) for name in fishcore.__all__)


def test_every_module_loads_without_what_only_unix_has():
    code = """
        import asyncio, importlib, os, pkgutil, signal, subprocess, sys
        import click, numpy, psutil, rich.console, uvicorn  # these have their own ways on Windows

        sys.modules.update(dict.fromkeys("fcntl grp pty pwd readline resource termios tty".split()))
        for module, names in ((os, "fork killpg sched_getaffinity"), (signal, "SIGHUP SIGKILL")):
            for name in names.split():
                vars(module).pop(name, None)
        import fishcore

        names = [module.name for module in pkgutil.walk_packages(fishcore.__path__, "fishcore.")]
        skipped = ("__main__", "avx2", "avx512", "openspiel", "pettingzoo")
        print(len([importlib.import_module(name) for name in names if not name.endswith(skipped)]))
    """
    assert int(output_of(code)) > 100


def test_no_pattern_needs_python_3_11():
    """Its atomic groups and possessive repeats fail only at run time, and only on 3.10."""
    texts = [
        node.value
        for file in FILES.values()
        for call in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(call, ast.Call) and ast.unparse(call.func).startswith("re.")
        for node in ast.walk(call)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    unescaped = [re.sub(r"\\.|\[[^]]+\]", "x", text) for text in texts]
    assert len(texts) > 20 and [text for text in unescaped if re.search(r"\(\?>|[*+?}]\+", text)] == []
