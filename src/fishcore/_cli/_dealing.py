"""The flags of every command that deals a board."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from fishcore._cli import _options

Command = TypeVar("Command", bound=Callable[..., Any])

_FLAGS = (
    _options.rules,
    _options.even,
    _options.first_row,
    click.option("--size", metavar="ROWSxCOLUMNS", help="A board such as 5x6, up to 8x8.  [default: the box's]"),
    click.option("--penguins", type=int, metavar="1-4", help="Penguins for each player.  [default: 4, 3 or 2]"),
    click.option("--holes", type=int, metavar="N", default=0, help="Make this many cells water, at random."),
    click.option("--mix", metavar="N,N,N", help="Floes with one, two and three fish.  [default: 30,20,10]"),
)


def deal_options(command: Command) -> Command:
    """Adds the flags for the options of `deal`, but for `players` and `seed`."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command
