import json
from itertools import zip_longest
from pathlib import Path

import click

from fishcore import __version__, _core
from fishcore._benchmark.comparing import compare, has_few_rounds, is_busy, judge, load_run
from fishcore._benchmark.measuring import BUDGETS, ROUNDS, Run, measure
from fishcore._cli import _options
from fishcore._cli._boards import read_position
from fishcore._cli._output import echo_json, echo_table, live_status, warn
from fishcore._engine.limits import checked_threads
from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError
from fishcore._util.files import printable
from fishcore._util.text import count
from fishcore._util.writing import check_output, write_text

_MEASURES = {"nodes_per_second": "nodes a second", "seconds_to_depth": "to a depth", "seconds_to_prove": "to a proof"}


@click.command("bench")
@_options.threads
@click.option("--json", "target", is_flag=False, flag_value="-", metavar="[FILE]", help="Write JSON, or save it.")
@click.option("--compare", "source", type=Path, metavar="FILE", help="Compare with a run saved with --json.")
@click.option("--position", "board", metavar="POSITION", help="Measure this position: its text, a file, or -.")
@click.option(
    "--rounds", type=click.IntRange(1, 100), default=ROUNDS, show_default=True, help="Timings of each search."
)
@click.argument("later", type=Path, required=False, metavar="[LATER]")
def command(
    threads: int | None, target: str | None, source: Path | None, board: str | None, rounds: int, later: Path | None
) -> None:
    """Measure the solver's speed on fixed positions, or on one of yours.

    It takes about half a minute, on one thread unless told otherwise. `--compare FILE LATER` measures nothing, and
    compares two saved runs.
    """
    if later and (source is None or board is not None or threads is not None):
        raise ArgumentError("to compare two saved runs, give only --compare FILE LATER; a position goes in --position")
    saved = None if source is None else load_run(source)
    own = None if board is None else read_position(board)
    if own is None and saved and saved.get("position"):
        own = Position.parse(saved["position"])
    run = load_run(later) if later else {"position": own and str(own)}
    if saved and saved.get("position") != run.get("position"):
        raise ArgumentError(f"{source} has the times of other positions, so there is nothing to compare")
    if own and own.is_over:
        raise ArgumentError("the game is over, so there is no search to measure")
    if target not in (None, "-"):
        made = {"fishcore_version": __version__, "cpu_path": _core.CPU_PATH, "threads": threads or 1} | run
        check_output(str(target), ".json", lambda old: _origin(json.load(old)) == _origin(made), inputs=[source, later])
    if not later:
        with live_status("Measuring") as status:
            run = measure(checked_threads(threads) or 1, status or (lambda news: None), rounds, own)
    if saved:
        run |= {"comparison": compare(run, saved), "verdict": judge(run, saved)}
    if target not in (None, "-"):
        write_text(str(target), json.dumps(run) + "\n")
    _warn_of_noise(run, str(later or "this run"))
    if saved:
        _warn_of_noise(saved, str(source))
    if target == "-":
        echo_json(run)
        return
    click.echo(_build(run))
    if not later:
        _echo_run(run)
    if saved:
        _echo_comparison(run, saved)


def _origin(run: Run) -> list[object]:
    return [run["fishcore_version"], run["cpu_path"], run["threads"], run.get("position")]


def _warn_of_noise(run: Run, name: str) -> None:
    if is_busy(run):
        warn(f"the machine was busy during {name}, so its times are too long: measure again when nothing else runs")
    elif has_few_rounds(run):
        warn(f"{name} has too few rounds to show its noise, so only a large difference from it counts")


def _build(run: Run) -> str:
    threads = count(run["threads"], "thread")
    return printable(f"fishcore {run['fishcore_version']}, CPU path {run['cpu_path']}, {threads}")


def _duration(seconds: float | None, otherwise: str) -> str:
    return otherwise if seconds is None else f"{1000 * seconds:.2f} ms"


def _echo_run(run: Run) -> None:
    click.echo()
    searches = run["searches"].values()
    rows = [[f"depth at {budget} s", *(str(search["depth_at"][budget]) for search in searches)] for budget in BUDGETS]
    rows.append(["nodes a second", *(f"{search['nodes_per_second']:,.0f}" for search in searches)])
    for depth, times in enumerate(zip_longest(*(search["seconds_to_depth"] for search in searches)), 1):
        rows.append([f"time to depth {depth}", *(_duration(seconds, "") for seconds in times)])
    echo_table(["position", *run["searches"]], rows)
    click.echo()
    proofs = [
        (size, "  ".join(f"{_duration(seconds, 'unproven'):>10}" for seconds in times))
        for size, times in run["seconds_to_prove"].items()
    ]
    echo_table(("free floes", "time to prove each position"), proofs)
    size = run["largest_size_proven"]
    if not run.get("position"):
        click.echo(f"\nLargest size proven in a second: {f'{size} free floes' if size else 'none'}")
    click.echo(f"Node signature: {run['signature']}")


def _echo_comparison(run: Run, saved: Run) -> None:
    click.echo(f"\nAgainst {_build(saved)} (a ratio above 1 is faster now)")
    rows = [
        (_MEASURES[name], f"{row['ratio']:.2f}", f"{row['lowest']:.2f} to {row['highest']:.2f}", str(row["samples"]))
        for name, row in run["comparison"].items()
    ]
    echo_table(("speed", "ratio", "spread", "samples"), rows)
    same = run["signature"] == saved["signature"]
    click.echo("The signature is the same." if same else "The signature differs: the search has changed.")
    verdict = "Verdict: {result} ({ratio:.2f} times as fast, or {lowest:.2f} to {highest:.2f} allowing for noise)"
    click.echo(verdict.format(**run["verdict"]))
