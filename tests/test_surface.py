"""The public names, signatures and flags are permanent. After adding one on purpose, run this file to record it.

Lines are only ever added to the record, so a signature that has grown stands there in each of its forms.
"""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path

import click

import fishcore
from fishcore._cli import main

PINNED = Path(__file__).with_name("data") / "surface.txt"
MODULES = ["", ".arena", ".envs", ".envs.openspiel", ".envs.pettingzoo", ".familie"]


def signature(function):
    """Names, kinds and defaults. Annotations print differently from one Python to the next."""
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    return str(inspect.Signature([each for each in parameters if each.name not in ("self", "cls")]))


def class_lines(name, kind):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    fields = [field for field in getattr(kind, "_fields", fields) if not field.startswith("_")]
    if issubclass(kind, Exception):
        yield f"{name} < {', '.join(base.__name__ for base in kind.__bases__)}"
    elif fields:
        yield f"{name} {{{', '.join(fields)}}}"
    else:
        yield name + (signature(kind.__init__) if "__init__" in vars(kind) else "")
    for member in sorted(vars(kind)):
        if not member.startswith("_") and member not in fields:
            item = getattr(kind, member)
            yield f"{name}.{member}{signature(item) if callable(item) else ''}"


def python_lines():
    for module in (import_module(f"fishcore{suffix}") for suffix in MODULES):
        for each in sorted(module.__all__):
            name, item = f"{module.__name__}.{each}", getattr(module, each)
            if inspect.isclass(item):
                yield from class_lines(name, item)
            else:
                yield name + (signature(item) if callable(item) else "")


def commands(name="fishcore", command=main):
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from commands(f"{name} {each}", command.get_command(context, each))


def command_lines():
    for name, command in commands():
        yield f"$ {name}"
        for each in command.params:
            if isinstance(each, click.Option):
                default = f" = {each.default}" if each.show_default else ""
                yield f"$ {name} {'/'.join(each.opts + each.secondary_opts)}{default}"
            else:
                yield f"$ {name} {each.metavar}"


def surface():
    return [*python_lines(), *command_lines()]


def recorded():
    return PINNED.read_text(encoding="utf-8").splitlines()


def has_grown_into(old, new):
    """Fields may be added at the end, and parameters with a default where they move no positional one."""
    parts = [re.fullmatch(r"([\w.]+ ?[({])(.*)[)}]", line) for line in (old, new)]
    if not all(parts) or parts[0][1] != parts[1][1]:
        return False
    before, after = (re.findall(r"(?:\(.*?\)|[^, ])+", part[2]) for part in parts)
    positional = before[: before.index("*")] if "*" in before else before
    optional = old.endswith("}") or all("=" in each or each == "*" for each in after if each not in before)
    return after[: len(positional)] == positional and set(before) <= set(after) and optional


def test_the_whole_surface_is_recorded():
    assert [line for line in surface() if line not in recorded()] == []


def test_all_that_was_ever_recorded_is_still_there():
    now = surface()
    assert [old for old in recorded() if not any(old == new or has_grown_into(old, new) for new in now)] == []


def test_only_additions_count_as_growth():
    assert has_grown_into("f(a, *, b=1)", "f(a, c=2, *, d=(1, 2), b=1)") and has_grown_into("C {a}", "C {a, b}")
    for broken in "f(a)", "f(a, *, b=2)", "f(c=2, a=1, *, b=1)", "f(a, *, b=1, c)", "f(*, a, b=1)", "g(a, *, b=1)":
        assert not has_grown_into("f(a, *, b=1)", broken)


def test_every_public_module_is_recorded():
    root = Path(fishcore.__file__).parent
    paths = [file.relative_to(root).with_suffix("").parts for file in root.rglob("*.py")]
    names = ["".join(f".{part}" for part in parts if part != "__init__") for parts in paths]
    assert sorted(name for name in names if "._" not in name) == MODULES


if __name__ == "__main__":
    PINNED.write_text("\n".join(dict.fromkeys(recorded() + surface())) + "\n", encoding="utf-8")
