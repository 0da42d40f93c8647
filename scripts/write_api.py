"""Writes docs/api.md, the reference of all public names and flags, from the signatures and docstrings."""

import dataclasses
import inspect
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from fishcore._cli import main

PAGE = Path(__file__).parent.parent / "docs" / "api.md"
MODULES = [f"fishcore{part}" for part in ("", ".arena", ".envs", ".envs.openspiel", ".envs.pettingzoo", ".familie")]
NOT_CALLED = {"Benchmark", "Match", "Position", "Tournament", "View"}  # users get these from functions
HEAD = """\
# Reference

These are all the public names and flags. `help(name)` and `fishcore COMMAND --help` say more about each. A default of
`...` means that the function chooses. `python scripts/write_api.py` writes this page from the docstrings.
"""


def signature(function: Any) -> str:
    """Without annotations, which print differently from one Python to the next."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls") and not each.name.startswith("_")
    ]
    return str(inspect.Signature(parameters)).replace("=Ellipsis", "=...")


def summary(doc: str | None) -> str:
    return " ".join((doc or "").partition("\n\n")[0].split())


def row(name: str, *sentences: str) -> str:
    return (
        "| " + " | ".join(cell.replace("|", "\\|") for cell in (f"`{name}`", " ".join(filter(None, sentences)))) + " |"
    )


def listed(label: str, names: list[str]) -> str:
    return f"{label}: {', '.join(f'`{name}`' for name in names)}." if names else ""


def class_rows(name: str, kind: type) -> Iterator[str]:
    """A method has a row of its own if it has a docstring."""
    if issubclass(kind, Exception):
        yield row(name, summary(kind.__doc__), listed("Bases", [base.__name__ for base in kind.__bases__]))
        return
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    fields = getattr(kind, "_fields", fields)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("fishcore")]
    defined = {each: item for base in reversed(ours) for each, item in vars(base).items()}
    members = {each: getattr(kind, each) for each in sorted(defined) if each[0] != "_" and each not in fields}
    calls = {each + signature(item) if callable(item) else each: item for each, item in members.items()}
    described = {call: item.__doc__ for call, item in calls.items() if callable(item) and item.__doc__}
    if name not in NOT_CALLED and (fields or "__init__" in defined):
        title = name + signature(kind if fields else defined["__init__"])
    else:
        title, calls = name, {each: None for each in fields if each[0] != "_"} | calls
    doc = "" if (kind.__doc__ or "").startswith(f"{name}(") else kind.__doc__  # a dataclass makes one up
    yield row(title, summary(doc), listed("Members", [call for call in calls if call not in described]))
    yield from (row(f"{name}.{call}", summary(doc)) for call, doc in described.items())


def module_rows(module: Any) -> Iterator[str]:
    for name in sorted(module.__all__):
        item = getattr(module, name)
        if inspect.isclass(item):
            yield from class_rows(name, item)
        else:
            yield row(name + signature(item), summary(item.__doc__)) if callable(item) else row(name, "A constant.")


def command_rows(name: str, command: Any) -> Iterator[str]:
    arguments = [each.metavar or each.name.upper() for each in command.params if isinstance(each, click.Argument)]
    flags = [
        "/".join(each.opts + each.secondary_opts) + (f"={each.default}" if each.show_default is True else "")
        for each in command.params
        if isinstance(each, click.Option)
    ]
    yield row(" ".join([name, *arguments]), summary(command.help), listed("Flags", flags))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from command_rows(f"{name} {each}", command.get_command(context, each))


def page() -> str:
    sections = {f"`{name}`": module_rows(import_module(name)) for name in MODULES}
    sections["Commands"] = command_rows("fishcore", main)
    lines = [HEAD]
    for title, rows in sections.items():
        lines += [f"## {title}\n", "| name | what it is |", "|---|---|", *rows, ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
