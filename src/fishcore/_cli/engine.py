"""`fishcore engine`: the engine behind the arena's two lines."""

import random
import sys
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import click

from fishcore._cli import _options
from fishcore._engine.limits import MAX_SECONDS
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver
from fishcore._game.position import Position
from fishcore._util.checks import checked_seed, number
from fishcore._util.errors import NotationError, quoted
from fishcore._util.files import printable
from fishcore.arena import Engine

_LONGEST_LINE = 8192  # more than any position that the parser accepts


@click.command("engine", short_help="Answer `go` lines with `bestmove` lines, for an arena.")
@_options.level
@_options.nodes
@_options.depth
@_options.number("--threads", default=1, show_default=True, help="Threads for each search.")
@_options.memory
@_options.seed
@click.option("--info", is_flag=True, help="Print `info` lines before each `bestmove`.")
def command(seed: int | None, info: bool, threads: int, memory: int, **limits: Any) -> None:
    """Read `go MILLISECONDS POSITION` and answer `bestmove MOVE`, until `quit` or the end of input.

    Other lines are ignored. With --level, --nodes or --depth, so is the time. A finished game or a bad `go` line
    gets `bestmove none`, after a line `error CAUSE`. The tables are kept from move to move of a game.
    """
    Engine(**limits)  # refuses a bad limit now
    solver = Solver(threads=threads, memory=memory)
    timed = all(limit is None for limit in limits.values())
    rng = None if seed is None else random.Random(checked_seed(seed))
    for line in _lines(sys.stdin.buffer):
        match line.split(maxsplit=2):
            case ["quit"]:
                return
            case ["go", *arguments]:
                try:
                    seconds, position = _parse(arguments)
                    options = {"time": seconds} if timed else limits
                    move = solver.best_move(
                        position,
                        seed=rng.getrandbits(32) if rng else None,
                        progress=_info_printer() if info else None,
                        **options,
                    )
                    click.echo(f"bestmove {move}")
                except ValueError as error:
                    click.echo(f"error {printable(str(error))}\nbestmove none")


def _info_printer() -> Callable[[Solution], None]:
    last = None

    def tell(found: Solution) -> None:
        nonlocal last
        line = " ".join(map(str, found.line))
        news = f"depth {found.depth} margin {found.expected_fish:+.2f} chance {found.chance:.3f}"
        if (news, line) != last:
            last = news, line
            click.echo(f"info {news} nodes {found.nodes} line {line}")

    return tell


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Only the start of a very long line, which is enough to have it refused."""
    at_start = True
    while piece := stream.readline(_LONGEST_LINE):
        if at_start:
            yield piece.decode("utf-8-sig", errors="replace")
        at_start = piece.endswith(b"\n")


def _parse(arguments: list[str]) -> tuple[float, Position]:
    if len(arguments) != 2:
        raise NotationError("expected go MILLISECONDS POSITION")
    try:
        milliseconds = float(arguments[0])
    except ValueError:
        raise NotationError(f"the time must be a number of milliseconds, not {quoted(arguments[0])}") from None
    return number("the time", milliseconds, 0, 1000 * MAX_SECONDS) / 1000, Position.parse(arguments[1])
