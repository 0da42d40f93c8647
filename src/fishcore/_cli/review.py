import json
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from typing import IO, Any, NamedTuple

import click

from fishcore._cli import _options
from fishcore._cli._boards import nth_game
from fishcore._cli._output import warn
from fishcore._cli._solutions import progress_flag, watched
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._records import Record, read_records, read_stream
from fishcore._records.reading import game_files
from fishcore._review import Review, review
from fishcore._review.findings import result
from fishcore._review.overview import Overview
from fishcore._review.page import article, page_parts
from fishcore._util.errors import ArgumentError, FishcoreError, NotationError
from fishcore._util.files import printable
from fishcore._util.writing import atomic_writer, check_output

_OUTPUT = click.Path(dir_okay=False, allow_dash=True)
_IN_PAGE, _IN_RECORD = "<!-- Reviewed as {} -->\n", "# Reviewed as {}\n"


class _Game(NamedTuple):
    file: str
    number: int  # in its file
    record: Record

    @property
    def place(self) -> str:
        return printable(f"{self.file}, game {self.number}")


@click.command("review")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Only the Nth game, counted from 1.")
@_options.limits
@_options.coalition
@progress_flag
@_options.json
@click.option("--html", type=_OUTPUT, help="Write a page with boards and a graph.")
@click.option("--annotated", type=_OUTPUT, help="Save the games with the findings as comments.")
@click.option("--moves", is_flag=True, help="List every move, even of many games.")
@click.option("--summary", is_flag=True, help="Give only the summary by player and phase.")
def command(
    paths: tuple[str, ...],
    game: int | None,
    as_json: bool,
    html: str | None,
    annotated: str | None,
    moves: bool,
    summary: bool,
    **limits: Any,
) -> None:
    """Show who went wrong in a game, where and why.

    FILE holds saved games, a typed board with its moves, or Software-Challenge replays. It may also be a folder, or
    - for standard input. --time (10 seconds if left out) and --nodes are for each game. Many games get a summary by
    player and phase. JSON has a line for each game.
    """
    files = [file for path in paths for file in ([None] if path == "-" else game_files(Path(path)))]
    if (as_json + (html == "-") + (annotated == "-")) > 1:
        raise ArgumentError("--json, --html - and --annotated - cannot share standard output: give a file's name")
    if moves and summary:
        raise ArgumentError("--summary leaves the moves out: give only one of --moves and --summary")
    unread: set[str] = set()
    games, source = _games(files, game, unread), sha256()
    if html or annotated:  # the games say which files may be replaced
        held = None if all(file and file.is_file() for file in files) else [*games]  # a pipe can be read only once
        for each in held or games:
            source.update(str(each.record).encode())
        games = iter(held) if held else _games(files, game, unread)
    if html and html != "-":
        check_output(html, ".html .htm", partial(_is_untouched, source.digest(), _IN_PAGE), inputs=[*files, annotated])
    if annotated and annotated != "-":
        check_output(annotated, ".fish", partial(_is_untouched, source.digest(), _IN_RECORD), inputs=files)
        games = _with_earlier_findings(games, Path(annotated))
    with _spool() as later, _spool() as articles, _spool() as records:
        report = _Report(later, as_json=as_json, moves=moves, summary=summary, wait=bool(html or annotated))
        try:
            for each in games:
                found = _reviewed(each, limits)
                report.add(each, found)
                articles.write(article(found, report.overview.games) if html else "")
                records.write(str(found.annotated()) if annotated else "")
            if not report.overview.games:
                raise NotationError("none of the files could be read")
            if annotated:
                _write(annotated, _lines_of(records), source.digest(), _IN_RECORD)
            if html:
                _write(html, page_parts(_lines_of(articles), report.overview), source.digest(), _IN_PAGE)
        finally:  # after Ctrl-C or a damaged game too
            if "-" not in (html, annotated):
                report.finish()
    if unread:
        raise NotationError(f"{len(unread)} of the {len(files)} files could not be read to the end")


class _Report:
    """What is printed. It is kept for `later` if a summary has to lead, or must `wait` for files to be written."""

    def __init__(self, later: IO[str], *, as_json: bool, moves: bool, summary: bool, wait: bool) -> None:
        self.overview = Overview()
        self._later, self._as_json, self._moves, self._summary, self._wait = later, as_json, moves, summary, wait
        self._first = ""

    def add(self, game: _Game, found: Review) -> None:
        self.overview.add(found, game.place)
        if self._summary:
            return
        if self._as_json:
            row = {"file": game.file, "game": game.number, **found.to_dict()}
            click.echo(json.dumps(row), self._later if self._wait else None)
            return
        self._first = self._first or f"{game.place}: {found}"
        seats = found.players[: found.record.start.players]
        accuracies = ", ".join(f"{PLAYER_LETTERS[each.player]} {each.accuracy:.0f}" for each in seats)
        brief = f"{printable(result(found.record))} Accuracy: {accuracies}."
        self._later.write(f"\n{game.place}: {found}\n" if self._moves else f"{game.place}: {brief}\n")

    def finish(self) -> None:
        games = self.overview.games
        if games and self._summary:
            click.echo(json.dumps(self.overview.to_dict()) if self._as_json else str(self.overview))
        elif games == 1 and not self._as_json:
            click.echo(self._first)
        elif games:
            if not self._as_json:
                heading = "" if self._moves else "\n\nThe games (--game N or --moves shows their moves):"
                click.echo(f"{self.overview}{heading}")
            for line in _lines_of(self._later):
                click.echo(line, nl=False)


def _spool() -> IO[str]:
    """So that memory does not grow with the number of games."""
    return tempfile.SpooledTemporaryFile(1 << 22, "w+", encoding="utf-8", newline="")


def _lines_of(spool: IO[str]) -> Iterator[str]:
    spool.seek(0)
    return iter(spool)


def _write(path: str, parts: Iterable[str], source: bytes, remark: str) -> None:
    """The last line is a digest of the `source` and of all that stands above it."""
    digest = sha256(source)
    with nullcontext(sys.stdout.buffer) if path == "-" else atomic_writer(path) as stream:
        for part in map(str.encode, parts):
            digest.update(part)
            stream.write(part)
        stream.write(remark.format(digest.hexdigest()).encode())


def _is_untouched(source: bytes, remark: str, old: IO[str]) -> bool:
    """Whether `_write` made this text from the same games, and nobody has added to it."""
    digest, last = sha256(source), ""
    for line in old:
        digest.update(last.encode())
        last = line
    return last == remark.format(digest.hexdigest())


def _games(files: list[Path | None], wanted: int | None, unread: set[str]) -> Iterator[_Game]:
    """Among many files a damaged one does not hold up the rest, unless that would change which game is the Nth."""

    def every() -> Iterator[_Game]:
        for file in files:
            name = str(file or "standard input")
            try:
                for number, record in enumerate(read_records(file) if file else read_stream(sys.stdin.buffer, name), 1):
                    yield _Game(name, number, record)
            except (FishcoreError, OSError) as error:
                if wanted or len(files) == 1:
                    raise
                if name not in unread:
                    warn(str(error))
                unread.add(name)

    yield from [nth_game(every(), wanted)] if wanted else every()


def _with_earlier_findings(games: Iterator[_Game], annotated: Path) -> Iterator[_Game]:
    """So that a short review does not replace the proofs of a long one."""
    earlier = read_records(annotated) if annotated.is_file() and annotated.stat().st_size else ()
    for game, old in zip_longest(games, earlier):
        game.record.comments = (old or game.record).comments
        yield game


def _reviewed(game: _Game, limits: dict[str, Any]) -> Review:
    with watched(game.place) as status:

        def tell(done: int, total: int) -> None:
            if status:
                status(f"{game.place}: {done} of {total} moves")

        found = review(game.record, progress=status and tell, **limits)
    for note in found.notes:
        warn(note)
    return found
