"""The flags of every command that deals a board."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from fishcore._cli import _options
from fishcore._game.cells import Size
from fishcore._game.layout import checked_size

Command = TypeVar("Command", bound=Callable[..., Any])


def _read_size(ctx: click.Context, param: click.Parameter, text: str | None) -> Size | None:
    return None if text is None else checked_size(text)


_FLAGS = (
    _options.rules,
    _options.even,
    _options.first_row,
    click.option(
        "--size",
        metavar="ROWSxCOLUMNS",
        callback=_read_size,
        help="A board such as 5x6, up to 8x8.  [default: the box's]",
    ),
    click.option("--penguins", type=int, metavar="1-4", help="Penguins for each player.  [default: 4, 3 or 2]"),
    click.option("--holes", type=int, metavar="N", default=0, help="Make this many cells water, at random."),
)


def deal_options(command: Command) -> Command:
    """Adds the flags for `rules`, `even`, `first_row`, `size`, `penguins` and `holes`, as `deal` takes them."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command
