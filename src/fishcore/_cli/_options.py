"""The flags that mean the same in every command. Their values go to the Python options of the same names."""

import re
from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any

import click

from fishcore._engine.limits import DEFAULT_MEMORY, GOALS, Time
from fishcore._game.layout import RULES
from fishcore._util.errors import ArgumentError

Flag = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*flags: Flag) -> Flag:
    return lambda command: reduce(lambda inner, flag: flag(inner), reversed(flags), command)


def _keep(ctx: click.Context, param: click.Parameter, value: object) -> None:
    ctx.meta[f"fishcore.{param.name}"] = value


def kept(name: str) -> Any:
    """The value of a `kept_option`, which is not for the command itself but for a function that it calls."""
    return click.get_current_context().meta.get(f"fishcore.{name}")


def was_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is not click.core.ParameterSource.DEFAULT


def refuse(names: Iterable[str], reason: str) -> None:
    for name in filter(was_given, names):
        raise ArgumentError(f"--{name.replace('_', '-')} {reason}")


def _read_time(ctx: click.Context, param: click.Parameter, text: str | None) -> Time:
    if text is None:
        return ...
    try:
        return None if text.lower() == "none" else float(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is neither a number of seconds nor 'none'") from None


def _read_level(ctx: click.Context, param: click.Parameter, text: str | None) -> int | str | None:
    return text and (int(text) if re.fullmatch("[0-9]{1,9}", text) else text.lower())


kept_option = partial(click.option, expose_value=False, callback=_keep)
number = partial(click.option, type=int, metavar="N")

time = click.option("--time", metavar="SECONDS", callback=_read_time, help="Time limit, or 'none' for until proven.")
depth = click.option("--depth", type=int, metavar="PLIES", help="Run only the estimating search, this deep.")
nodes = number("--nodes", help="Stop after this much work: 1 for a position, and up to 10 for a network's pass.")
threads = number("--threads", help="Threads for each search.")
memory = click.option(
    "--memory", type=int, metavar="MIB", default=DEFAULT_MEMORY, show_default=True, help="Most memory for the tables."
)
limits = together(time, depth, nodes, threads, memory)
goal = click.option(
    "--goal",
    type=click.Choice(GOALS),
    default="margin",
    show_default=True,
    help="Prove the margin, or only win, draw or loss.",
)
level = click.option(
    "--level", metavar="1-8", callback=_read_level, help="Playing strength; below 1 come easy and beginner."
)
seed = number("--seed", help="Makes the random choices repeatable.")
players = click.option("--players", type=int, metavar="2-4", default=2, show_default=True, help="Number of players.")
dealing = together(  # the options of `deal`, but for `players` and `seed`
    click.option("--rules", type=click.Choice(RULES), default="classic", show_default=True, help="The rule set."),
    click.option("--even", is_flag=True, help="Spread the two- and three-fish floes evenly."),
    click.option("--first-row", type=int, metavar="7|8", default=8, show_default=True, help="Floes in the top row."),
    click.option("--size", metavar="ROWSxCOLUMNS", help="A board such as 5x6, up to 8x8.  [default: the box's]"),
    click.option("--penguins", type=int, metavar="1-4", help="Penguins for each player.  [default: 4, 3 or 2]"),
    number("--holes", default=0, help="Make this many cells water, at random."),
    click.option("--mix", metavar="N,N,N", help="Floes with one, two and three fish.  [default: 30,20,10]"),
)
workers = number("--workers", help="Games or positions at once.  [default: enough for every core]")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
svg = click.option("--svg", is_flag=True, help="Write an SVG picture.")
coalition = click.option(
    "--coalition", is_flag=True, help="With three or four players, assume that the others combine against the mover."
)
json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
