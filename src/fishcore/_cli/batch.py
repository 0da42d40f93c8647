import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, cast

import click

from fishcore._cli import _options
from fishcore._cli._batch_file import open_output
from fishcore._cli._batch_formats import Row
from fishcore._cli._batch_input import Reader, numbered_rows
from fishcore._cli._solutions import json_of
from fishcore._engine.limits import SECONDS_TO_SOLVE, checked_limits
from fishcore._engine.solution import Solution
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._parallel.dask import connect
from fishcore._parallel.many import solve_many
from fishcore._util.errors import ArgumentError
from fishcore._util.files import printable

_SOME_ROWS_BAD = 1


@click.command("batch")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@_options.time
@_options.depth
@_options.nodes
@_options.threads
@_options.memory
@click.option(
    "--player",
    type=click.Choice([*PLAYER_LETTERS, *"0123"], case_sensitive=False),
    metavar="A-D",
    help="Whose margin to seek.  [default: the player to move]",
)
@_options.goal
@_options.workers
@_options.scheduler
def command(source: str, target: str, player: str | None, scheduler: str | None, **options: Any) -> None:
    """Solve a file of positions, one on each line.

    OUT gets the objects of `solve --json` as JSON Lines, in order, or flat rows if its name ends in .csv. Add .gz to
    have it gzipped. Run the same command again to take up a batch that was stopped, or whose bad rows you have mended.
    IN and OUT may be - for standard input and output.

    The limits are for each position: without one, 5 seconds. A bad row is reported and left out, and the exit
    status is then 1.
    """
    seat = None if player is None else int(player) if player.isdigit() else PLAYER_LETTERS.index(player.upper())
    solve_many((), **options)  # refuses bad options before any file is touched
    limits = checked_limits(options["time"], options["depth"], options["nodes"], 1, SECONDS_TO_SOLVE)
    asked = {"time": limits.seconds, "depth": limits.depth, "nodes": limits.nodes, "player": seat}
    with ExitStack() as stack:
        stream = cast(io.BufferedReader, sys.stdin.buffer) if source == "-" else stack.enter_context(_opened(source))
        if (
            target != "-"
            and Path(target).is_file()
            and os.path.samestat(os.fstat(stream.fileno()), Path(target).stat())
        ):
            raise ArgumentError(f"{target} is the input itself: choose another name for the output")
        name = "standard input" if source == "-" else source
        rows = numbered_rows(stream, name)
        rows = chain(list(islice(rows, 1)), rows)  # refuses a binary file before the output is made
        executor = None if scheduler is None else stack.enter_context(connect(scheduler))
        output = stack.enter_context(open_output(target, asked | {"goal": options["goal"]}))
        show = stack.enter_context(_progress_bar(source, target))
        reader = Reader(name, player, _report)
        todo = output.missing(reader.positions(rows))
        solved = unproven = 0

        def rows_of(solutions: Iterator[Solution]) -> Iterator[Row]:
            nonlocal solved, unproven
            for solution in solutions:
                solved += 1
                unproven += not (solution.exact or (options["goal"] == "outcome" and solution.outcome))
                show(output.kept + solved + reader.bad)
                yield json_of(solution)

        show(output.kept + reader.bad)
        output.write(rows_of(stack.enter_context(closing(solve_many(todo, player=seat, executor=executor, **options)))))

    counts = {"of them not proven": unproven, "kept from the earlier run": output.kept, "bad and left out": reader.bad}
    _report(", ".join([f"{solved:,} written", *(f"{count:,} {what}" for what, count in counts.items() if count)]))
    if reader.bad:
        raise click.exceptions.Exit(_SOME_ROWS_BAD)


def _opened(name: str) -> io.BufferedReader:
    return Path(name).open("rb")


def _report(message: str) -> None:
    print(printable(message), file=sys.stderr)  # Rich keeps what is written there above its bar


@contextmanager
def _progress_bar(source: str, target: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many rows are done."""
    if not sys.stderr.isatty() or (target == "-" and sys.stdout.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    total = None
    if source != "-" and Path(source).is_file():  # a pipe cannot be read twice
        with _opened(source) as stream:
            total = sum(1 for _ in numbered_rows(stream, source))
    columns = BarColumn(), MofNCompleteColumn(), "rows,", TimeElapsedColumn(), "gone,", TimeRemainingColumn(), "left"
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)
