"""What `solve`, `analyze` and `prove` share: their flags, and a Solution in words and in JSON."""

import signal
import textwrap
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import position_argument
from fishcore._cli._options import kept, kept_option
from fishcore._cli._output import live_status
from fishcore._engine.solution import MARGINS, Solution, chances_text
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._util.plain import attributes

_FIRST_LOG_SECONDS, _LONGEST_SILENCE = 1, 60
_TERMINATED = 128 + signal.SIGTERM  # the shell's status for it

coalition_flag = click.option(
    "--coalition/--no-coalition",
    default=True,
    help="With three or four players: the others combine, or everyone plays for themselves.  [default: coalition]",
)
progress_flag = kept_option("--progress", is_flag=True, help="Log the progress on standard error now and then.")


def search_flags(player_help: str) -> _options.Flag:
    question = click.option("--player", metavar="A-D", help=player_help), _options.goal, coalition_flag
    return _options.together(position_argument, _options.limits, *question, progress_flag, _options.json)


@contextmanager
def watched(text: str) -> Iterator[Callable[[str], None] | None]:
    """Gives a function that shows news of a search, if anybody is looking. SIGTERM ends the search as Ctrl-C does."""
    began, due = monotonic(), _FIRST_LOG_SECONDS

    def write(news: str) -> None:
        nonlocal due
        if (seconds := monotonic() - began) >= due:
            due = int(seconds + min(seconds, _LONGEST_SILENCE))
            click.echo(f"{seconds:.0f} s: {news}", err=True)

    def terminate(*_: object) -> None:
        raise SystemExit(_TERMINATED)

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, terminate))
        yield write if kept("progress") else stack.enter_context(live_status(text))


def json_of(solution: Solution) -> dict[str, Any]:
    plain = {name: value for name, value in solution.to_dict().items() if not name.startswith(MARGINS)}
    return plain | attributes(solution, *MARGINS, "line", "chances")


def reasons(ranked: list[Solution], indent: str = "") -> list[str]:
    """Lines on what the first move does, and on how it compares with the second if there is one."""
    from fishcore._explain.explaining import explanation_of  # here, because JSON does without it

    best = ranked[0]
    if best.move is None or best.player != best.position.turn:
        return []
    text = str(explanation_of(ranked))
    return textwrap.wrap(text, 80, initial_indent=indent, subsequent_indent=" " * len(indent), break_on_hyphens=False)


def margin_text(solution: Solution) -> str:
    """Floes are left out where they break no tie, and where even the fish are an estimate."""
    fish, floes = solution.margin
    if not solution.exact:
        return f"{solution.expected_fish:+.1f} ± {solution.error:.1f} fish"
    with_floes = solution.position.rules == "classic"
    return f"{fish:+} fish, {floes:+} floe{'s' * (abs(floes) != 1)}" if with_floes else f"{fish:+} fish"


def bounds_text(solution: Solution) -> str:
    return f"{solution.lower.fish:+} to {solution.upper.fish:+} fish"


def report_text(solution: Solution) -> str:
    lines = ["", str(solution)]
    if solution.line:
        margin = margin_text(solution)
        certainty = "proven" if solution.exact else "estimated"
        lines.append(f"  margin  {margin} for {PLAYER_LETTERS[solution.player]}, {certainty}")
        if not solution.exact:
            lines.append(f"  bounds  {bounds_text(solution)}, proven")
        if solution.position.players > 2:
            lines.append(f"  chance  {chances_text(solution)}, if everyone plays for themselves")
        elif not solution.outcome:
            lines.append(f"  chance  {chances_text(solution)}")
        moves = " ".join(map(str, solution.line))
        lines += textwrap.wrap(moves, initial_indent="  line    ", subsequent_indent=" " * 10, break_on_hyphens=False)
        lines += reasons([solution], "  why     ")
        depth, nodes = "" if solution.exact else f"depth {solution.depth}, ", solution.nodes
        lines.append(f"  search  {depth}{nodes:,} node{'s' * (nodes != 1)}, {solution.seconds:.2f} s")
    return "\n".join(lines)
