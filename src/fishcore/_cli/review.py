import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import click

from fishcore._cli import _options
from fishcore._cli._boards import nth_game
from fishcore._cli._output import echo_json, live_status, warn
from fishcore._records import Record, Review, read_records, read_stream, review
from fishcore._records.page import page_parts
from fishcore._records.reading import game_files
from fishcore._util.errors import ArgumentError, FishcoreError, NotationError
from fishcore._util.files import printable
from fishcore._util.writing import atomic_writer


class _Game(NamedTuple):
    file: str
    number: int  # in its file
    record: Record


@click.command("review")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Only the Nth game, counted from 1.")
@_options.time
@_options.depth
@_options.nodes
@_options.threads
@_options.memory
@_options.json
@click.option("--html", type=click.Path(dir_okay=False, allow_dash=True), help="Write a page with boards and a graph.")
def command(paths: tuple[str, ...], game: int | None, as_json: bool, html: str | None, **limits: Any) -> None:
    """Show where a game was lost.

    FILE holds saved games, a typed board with its moves, or Software-Challenge replays. It may also be a folder, or
    - for standard input. --time (10 seconds if left out) and --nodes are for each game. JSON has a line for each game.
    """
    files = [file for path in paths for file in ([None] if path == "-" else game_files(Path(path)))]
    if html == "-" and as_json:
        raise ArgumentError("--json and --html - cannot share standard output: give --html a file")
    if html and Path(html).exists() and any(file and file.exists() and file.samefile(html) for file in files):
        raise ArgumentError(f"--html would overwrite the games in {html}")
    # Among many files a damaged one should not hold up the rest, unless that would change which game is the Nth.
    unread: list[str] = []
    games = _games(files, unread if len(files) > 1 and not game else None)
    reviews = _reviews([nth_game(games, game)] if game else games, limits, as_json=as_json, quiet=html == "-")
    if html:
        _write_page(reviews, html)
    else:
        for _ in reviews:
            pass
    if unread:
        raise NotationError(f"{len(unread)} of the {len(files)} files could not be read to the end")


def _games(files: list[Path | None], unread: list[str] | None) -> Iterator[_Game]:
    for file in files:
        name = str(file or "standard input")
        try:
            for number, record in enumerate(read_records(file) if file else read_stream(sys.stdin.buffer, name), 1):
                yield _Game(name, number, record)
        except (FishcoreError, OSError) as error:
            if unread is None:
                raise
            warn(str(error))
            unread.append(name)


def _reviews(games: Iterable[_Game], limits: dict[str, Any], *, as_json: bool, quiet: bool) -> Iterator[Review]:
    """Prints each review as soon as it is done."""
    for count, game in enumerate(games):
        place = printable(f"{game.file}, game {game.number}")
        found = _with_progress(game.record, place, limits)
        for note in found.notes:
            warn(note)
        if as_json:
            echo_json({"file": game.file, "game": game.number, **found.to_dict()})
        elif not quiet:
            click.echo("\n" * bool(count) + f"{place}: {found}")
        yield found


def _with_progress(record: Record, place: str, limits: dict[str, Any]) -> Review:
    with live_status(place) as status:
        if status is None:
            return review(record, **limits)
        return review(record, progress=lambda done, total: status(f"{place}: {done} of {total} moves"), **limits)


def _write_page(reviews: Iterator[Review], path: str) -> None:
    with nullcontext(sys.stdout.buffer) if path == "-" else atomic_writer(path) as stream:
        first = next(reviews, None)
        if first is None:
            raise NotationError("none of the files could be read")
        for part in page_parts(chain([first], reviews)):
            stream.write(part.encode())
