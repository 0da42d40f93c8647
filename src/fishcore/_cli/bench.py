import json
from itertools import zip_longest
from pathlib import Path

import click

from fishcore._benchmark.comparing import compare, load_run
from fishcore._benchmark.measuring import BUDGETS, Run, measure
from fishcore._cli import _options
from fishcore._cli._output import echo_json, echo_table, live_status
from fishcore._engine.limits import checked_threads
from fishcore._util.files import printable
from fishcore._util.text import count
from fishcore._util.writing import write_text

_MEASURES = {"nodes_per_second": "nodes a second", "seconds_to_depth": "to a depth", "seconds_to_prove": "to a proof"}


@click.command("bench")
@_options.threads
@click.option("--json", "target", is_flag=False, flag_value="-", metavar="[FILE]", help="Write JSON, or save it.")
@click.option("--compare", "source", type=Path, metavar="FILE", help="Give ratios to a run saved with --json.")
def command(threads: int | None, target: str | None, source: Path | None) -> None:
    """Measure the solver's speed on fixed positions.

    It takes about twenty seconds, on one thread unless told otherwise.
    """
    saved = None if source is None else load_run(source)
    with live_status("Measuring") as status:
        run = measure(checked_threads(threads) or 1, status or (lambda news: None))
    if saved:
        run["comparison"] = compare(run, saved)
    if target == "-":
        echo_json(run)
        return
    _echo_run(run)
    if saved:
        _echo_comparison(run, saved)
    if target is not None:
        write_text(target, json.dumps(run) + "\n")


def _build(run: Run) -> str:
    threads = count(run["threads"], "thread")
    return printable(f"fishcore {run['fishcore_version']}, CPU path {run['cpu_path']}, {threads}")


def _duration(seconds: float | None, otherwise: str) -> str:
    return otherwise if seconds is None else f"{1000 * seconds:.2f} ms"


def _echo_run(run: Run) -> None:
    click.echo(f"{_build(run)}\n")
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
