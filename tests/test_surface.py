"""The public names, signatures and flags are permanent. After adding one on purpose, run this file to record it."""

import dataclasses
import inspect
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


def test_the_public_surface_is_as_recorded():
    assert surface() == PINNED.read_text(encoding="utf-8").splitlines()


def test_every_public_module_is_recorded():
    root = Path(fishcore.__file__).parent
    paths = [file.relative_to(root).with_suffix("").parts for file in root.rglob("*.py")]
    names = ["".join(f".{part}" for part in parts if part != "__init__") for parts in paths]
    assert sorted(name for name in names if "._" not in name) == MODULES


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
