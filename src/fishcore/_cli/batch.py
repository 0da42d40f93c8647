import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import tee
from pathlib import Path
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._batch_file import open_output
from fishcore._cli._batch_input import Entry, Reader
from fishcore._cli._solutions import coalition_flag
from fishcore._engine.limits import SECONDS_TO_SOLVE, checked_limits
from fishcore._engine.solution import Solution
from fishcore._game.cells import PLAYER_LETTERS, seat_of
from fishcore._parallel.dask import connect
from fishcore._parallel.many import solve_many
from fishcore._util.errors import ArgumentError
from fishcore._util.files import printable
from fishcore._util.progress import progress_bar

_SOME_ROWS_BAD = 1


@click.command("batch")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@_options.limits
@click.option("--player", metavar="A-D", help="Whose margin to seek.  [default: the player to move]")
@_options.goal
@coalition_flag
@_options.workers
@_options.scheduler
def command(source: str, target: str, player: str | None, scheduler: str | None, **options: Any) -> None:
    """Solve a file of positions, one on each line.

    OUT gets the objects of `solve --json` as JSON Lines, in order, or flat rows if its name ends in .csv. Add .gz to
    have it gzipped. If IN is a table with a column headed `position`, its other columns are kept. Run the same command
    again to take up a batch that was stopped, or whose bad rows you have mended. IN and OUT
    may be - for standard input and output.

    The limits are for each position: without one, 5 seconds. A bad row is reported and left out, and the exit
    status is then 1.
    """
    seat = None if player is None else seat_of("--player", player, len(PLAYER_LETTERS))
    solve_many((), **options)  # refuses bad options before any file is touched
    limits = checked_limits(options["time"], options["depth"], options["nodes"], 1, SECONDS_TO_SOLVE)
    asked = {"time": limits.seconds, "depth": limits.depth, "nodes": limits.nodes, "player": seat}
    asked |= {name: options[name] for name in ("goal", "coalition")}
    has_bar = sys.stderr.isatty() and not (target == "-" and sys.stdout.isatty())
    total, solved, unproven = None, 0, 0
    with ExitStack() as stack:
        stream, name = stack.enter_context(click.open_file(source, "rb")), "standard input" if source == "-" else source
        if target != "-" and Path(target).is_file() and os.path.samestat(os.fstat(stream.fileno()), os.stat(target)):  # noqa: PTH116
            raise ArgumentError(f"{target} is the input itself: choose another name for the output")
        if has_bar and source != "-" and stream.seekable():
            total = Reader(stream, name).count()
            stream.seek(0)
        reader = Reader(stream, name)
        executor = None if scheduler is None else stack.enter_context(connect(scheduler))
        output = stack.enter_context(open_output(target, asked, reader.headings))
        show = stack.enter_context(progress_bar(has_bar))
        entries, todo = tee(output.missing(reader.entries(player, _report)))
        solutions = solve_many((entry.position for entry in todo), player=seat, executor=executor, **options)

        def counted() -> Iterator[tuple[Solution, Entry]]:
            nonlocal solved, unproven
            show(output.kept + reader.bad, total, str)
            for solution in stack.enter_context(closing(solutions)):
                solved += 1
                unproven += not (solution.exact or (options["goal"] == "outcome" and solution.outcome))
                show(output.kept + solved + reader.bad, total, str)
                yield solution, next(entries)

        output.write(counted())

    counts = {"of them not proven": unproven, "kept from the earlier run": output.kept, "bad and left out": reader.bad}
    _report(", ".join([f"{solved:,} written", *(f"{count:,} {what}" for what, count in counts.items() if count)]))
    if reader.bad:
        raise click.exceptions.Exit(_SOME_ROWS_BAD)


def _report(message: str) -> None:
    print(printable(message), file=sys.stderr)  # Rich keeps what is written there above its bar
