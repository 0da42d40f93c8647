"""What the commands share in writing their results."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from fishcore._util.files import printable


def echo_json(value: object) -> None:
    click.echo(json.dumps(value))


def warn(message: str) -> None:
    click.echo(f"Note: {printable(message)}", err=True)


@contextmanager
def live_status(text: str) -> Iterator[Callable[[str], None] | None]:
    """A line on standard error that the function given rewrites. Without a terminal there is neither."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(text)) as status:
        yield lambda news: status.update(Text(news))
