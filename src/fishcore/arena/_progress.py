"""A match's progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from fishcore._util.files import printable
from fishcore.arena._match import Match

_SECONDS_BETWEEN_FRAMES = 0.5  # drawing takes time from players that are on the clock


@contextmanager
def progress_bar(wanted: bool | None) -> Iterator[Callable[[Match], None]]:
    """With None, the bar is shown only on a terminal."""
    if not (sys.stderr and sys.stderr.isatty() if wanted is None else wanted):
        yield lambda match: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=1 / _SECONDS_BETWEEN_FRAMES,
    ) as bar:
        task, due = bar.add_task("", total=None), 0.0

        def show(match: Match) -> None:
            nonlocal due
            if (began := monotonic()) < due:
                return
            if due:
                bar.update(task, completed=len(match.games), description=_news(match))
            else:  # games from an earlier run must not count towards the speed
                bar.reset(task, total=match.planned, completed=len(match.games), description=_news(match))
            # The statistics of a long match take longer, and are worked out less often.
            due = monotonic() + 50 * (monotonic() - began)

        yield show


def _news(match: Match) -> str:
    if not match.games:
        return ""
    first, forfeits = match.players[0], sum(player.forfeits for player in match.players)
    news = f"{printable(first.name[:24])} {first.share.value:.1%}"
    if match.verdict:
        news += f", LLR {match.verdict.llr:.2f}"
    return f"{news}, {forfeits} forfeited" if forfeits else news
