"""The progress bar of a long run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

Show = Callable[[int, int | None, Callable[[], str]], None]  # how much is done, of how much, and any news


@contextmanager
def progress_bar(wanted: bool) -> Iterator[Show]:
    """On standard error. It is drawn seldom, since drawing takes time from searches that are on the clock."""
    if not wanted:
        yield lambda done, total, news: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=2) as bar:
        task, due = bar.add_task("", total=None), 0.0

        def show(done: int, total: int | None, news: Callable[[], str]) -> None:
            nonlocal due
            if not due:  # the work of an earlier run must not count towards the speed
                bar.reset(task, total=total, completed=done)
            bar.update(task, completed=done)
            if (began := monotonic()) >= due:  # news that takes long to work out comes less often
                bar.update(task, description=news())
                due = monotonic() + 50 * (monotonic() - began)

        yield show
