import json
from pathlib import Path
from typing import Any

import click

from fishcore._benchmark import Benchmark, bench
from fishcore._benchmark.measuring import ROUNDS, origin
from fishcore._cli import _options
from fishcore._cli._boards import read_position
from fishcore._cli._output import echo_json, live_status, warn
from fishcore._cli._starts import read_starts
from fishcore._util.errors import ArgumentError, NotationError
from fishcore._util.reading import read_text
from fishcore._util.writing import check_output, write_text

_MOST_BYTES = 1 << 26
_VERDICT = "{}: {result} ({ratio:.2f} times as fast, or {lowest:.2f} to {highest:.2f} allowing for noise)"


@click.command("bench")
@click.option("--positions", "file", metavar="FILE", help="Measure these positions: one to a line, or typed boards.")
@click.option("--position", "board", metavar="POSITION", help="Measure this position: its text, a file, or -.")
@click.option("--time", type=float, metavar="SECONDS", default=1, show_default=True, help="Limit for one search.")
@_options.number("--threads", default=1, show_default=True, help="Threads for each search.")
@_options.number("--rounds", default=ROUNDS, show_default=True, help="Timings of each search.")
@click.option("--json", "target", is_flag=False, flag_value="-", metavar="[FILE]", help="Write JSON, or save it.")
@click.option("--compare", "source", type=Path, metavar="FILE", help="Compare with a run saved with --json.")
@_options.svg
@click.argument("later", type=Path, required=False, metavar="[LATER]")
def command(
    file: str | None,
    board: str | None,
    target: str | None,
    source: Path | None,
    svg: bool,
    later: Path | None,
    **options: Any,
) -> None:
    """Measure the solver's speed on fixed positions, or on yours.

    It takes about half a minute. Given LATER, a saved run, it measures nothing and shows or compares that. --svg draws
    depth against time.
    """
    if sum(map(bool, (file, board, later))) > 1 or (svg and target == "-"):
        raise ArgumentError("give only one of --positions, --position and LATER, and with --svg give --json a file")
    earlier, run = (None if path is None else load_run(path) for path in (source, later))
    before = earlier.to_dict() if earlier else {}
    positions = read_starts(file) if file else [read_position(board)] if board else before.get("positions")
    made = origin(positions or (), options["threads"])
    made = {name: run.to_dict()[name] for name in made} if run else made
    if earlier and made["positions"] != before["positions"]:
        raise ArgumentError(f"{source} has the times of other positions, so there is nothing to compare")
    if target not in (None, "-"):
        check_output(
            str(target),
            ".json",
            lambda old: Benchmark.from_dict(json.load(old)).to_dict().items() >= made.items(),
            inputs=[source, later, file],
        )
    if run is None:
        with live_status("Measuring") as status:
            run = bench(positions, progress=status, **options)
    verdicts = run.compare(earlier) if earlier else {}
    saved = run.to_dict() | ({"comparison": verdicts, "verdict": verdicts["in all"]} if earlier else {})
    if target not in (None, "-"):
        write_text(str(target), json.dumps(saved) + "\n")
    for name, each in (later or "this run", run), (source, earlier):
        if each and (doubt := each._noise()[1]):
            warn(f"{name} {doubt}")
    if target == "-":
        echo_json(saved)
    else:
        click.echo(run.to_svg(earlier) if svg else run._build() if later and earlier else run)
    if earlier and target != "-" and not svg:
        search = "the same search" if saved["signature"] == before["signature"] else "another search"
        click.echo(f"\nAgainst {earlier._build()}, {search} by its signature")
        for name, verdict in verdicts.items():
            click.echo(_VERDICT.format("Verdict" if name == "in all" else name.capitalize(), **verdict))


def load_run(path: Path) -> Benchmark:
    with path.open("rb") as file:
        try:
            return Benchmark.from_dict(json.loads(read_text(file, _MOST_BYTES, "it is too long")))
        except (ValueError, RecursionError):
            raise NotationError(f"{path} is not a run saved by fishcore bench --json") from None
