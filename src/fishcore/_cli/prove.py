from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import position_argument, read_position
from fishcore._cli._output import echo_json
from fishcore._cli._solutions import bounds_text, json_of, progress_flag, report_text, watched
from fishcore._engine.limits import Time
from fishcore._long_proof.proving import Progress, prove
from fishcore._util.files import printable

_NODES_FOR_A_SPEED = 100_000


@click.command("prove")
@position_argument
@click.option("--store", required=True, metavar="FILE", help="Keep the proof in this file, and go on from it.")
@_options.goal
@_options.time
@_options.threads
@_options.memory
@_options.scheduler
@_options.number("--workers", help="The most leaves at once.  [default: fills the cluster]")
@_options.number("--leaf-nodes", help="Split a leaf that takes more.  [default: grows in a run]")
@progress_flag
@_options.json
def command(words: tuple[str, ...], store: str, time: Time, as_json: bool, **options: Any) -> None:
    """Prove a two-player position, in a file that outlasts the run.

    POSITION is its text, a file, or - for standard input. Without --time the run lasts until the proof is finished.
    After Ctrl-C, a crash or a full disk, the same command goes on. `fishcore verify FILE` checks the result.
    """
    position = read_position(*words)
    latest: list[Progress] = []
    try:
        with watched("Proving") as status:

            def note(progress: Progress) -> None:
                if not latest and not as_json:
                    click.echo(position.diagram())
                latest[:] = [progress]
                if status:
                    status(f"{bounds_text(progress)}, {progress.leaves_done:,} leaves done, {_rest(progress)}")

            prove(position, store=store, time=None if time is ... else time, progress=note, **options)
    except (KeyboardInterrupt, SystemExit):
        _show(latest, store, as_json)
        raise
    _show(latest, store, as_json)


def _show(latest: list[Progress], store: str, as_json: bool) -> None:
    for progress in latest:
        if as_json:
            echo_json(json_of(progress))
            return
        click.echo(report_text(progress))
        work = f"{progress.leaves_done:,} leaves and {progress.total_nodes:,} nodes in all runs"
        click.echo(f"  store   {printable(store)}: {work}")
        if progress.leaves_open:
            click.echo(f"\nNot finished: {_rest(progress)}. The same command goes on.")


def _rest(progress: Progress) -> str:
    question = "finding best play" if progress.leaves_open else "finished"
    if progress.testing is not None:
        tested = f"{progress.testing:+} fish" if progress.testing else "the outcome"
        question = f"testing {tested} with {progress.settled} of {len(progress.position.legal_moves())} moves settled"
    text = f"{progress.leaves_open:,} leaves open, {question}"
    if progress.nodes < _NODES_FOR_A_SPEED or not progress.leaves_open:
        return text
    low, high = (_duration(nodes * progress.seconds / progress.nodes) for nodes in progress.nodes_left_range)
    return f"{text}, probably {low} to {high} left"


def _duration(seconds: float) -> str:
    for unit, length in ("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
