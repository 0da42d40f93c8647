import textwrap
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import read_position
from fishcore._cli._output import echo_json
from fishcore._cli._solutions import bounds_text, json_of, margin_text, reasons, search_flags, watched
from fishcore._engine.evaluation import checked_player
from fishcore._engine.solution import Solution, chances_text, pace_text
from fishcore._engine.solver import analyze
from fishcore._engine.wording import final_result
from fishcore._explain.explaining import explanation_of
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._util.errors import ArgumentError
from fishcore._util.text import chance_text, table

_MOVES_SHOWN = 4  # of each line, to fit 80 columns; --json has them all


@click.command("analyze")
@search_flags("Whose margins to seek.  [default: the player to move]")
@_options.number("--top", help="Only the N best moves, each with its whole line.")
@click.option("--only", metavar="MOVES", multiple=True, help="Only these moves, as in 'c3-f3,c3-d3'.")
@_options.svg
def command(
    words: tuple[str, ...], player: str | None, as_json: bool, svg: bool, only: tuple[str, ...], **options: Any
) -> None:
    """Value every legal move, best first.

    POSITION is its text, a file, or - for standard input. Without a limit the moves share up to 5 seconds.
    Ctrl-C or SIGTERM ends the search early and shows what is known.
    """
    position = read_position(*words)
    seat = checked_player(position, player, "--player")
    moves = " ".join(only).replace(",", " ").split() if only else None
    if moves == []:
        raise ArgumentError("--only names no move")
    if svg and (as_json or seat != position.turn or position.is_over):
        raise ArgumentError("--svg draws the moves of the player to move, and does not go with --json")
    found: list[Solution] = []
    try:
        with watched("Analyzing") as status:

            def note(ranked: list[Solution]) -> None:
                found[:] = ranked
                if status and ranked:
                    status(_news(ranked))

            note(analyze(position, player=seat, progress=note, only=moves, **options))
    finally:  # Ctrl-C too
        if as_json and (found or position.is_over):
            echo_json([json_of(solution) for solution in found])
        elif found and svg:
            click.echo(explanation_of(found)._repr_svg_())
        elif found:
            _echo_ranking(found, whole_lines=bool(only or options["top"]), every_move=not only)
    if position.is_over and not as_json:
        click.echo(f"{position.diagram()}\n\nThe game is over: {final_result(position)}")


def _news(ranked: list[Solution]) -> str:
    parts = [f"{sum(each.exact for each in ranked)} of {len(ranked)} moves proven"]
    parts += [f"testing {each.testing:+} fish after {each.move}" for each in ranked if each.testing is not None]
    parts.append(pace_text(ranked, sum(each.seconds for each in ranked)))
    return f"{ranked[0]} [{', '.join(parts)}]"


def _echo_ranking(ranked: list[Solution], whole_lines: bool, every_move: bool) -> None:
    position, name = ranked[0].position, PLAYER_LETTERS[ranked[0].player]
    click.echo(f"{position.diagram()}\n")
    coalition = ranked[0].coalition
    rows = []
    for solution in ranked:
        margin, then = ("" if solution.exact else "~") + margin_text(solution), solution.line[1:_MOVES_SHOWN]
        bounds = "proven" if solution.exact else bounds_text(solution)
        outcome = solution.outcome or f"open, {chance_text(solution.chance)}"
        known = [bounds, outcome] if coalition else [chances_text(solution)]
        rows.append([str(solution.move), margin, *known, " ".join(map(str, then))])
    headings = "move", f"margin for {name}", *(("bounds", "outcome") if coalition else ["chances"]), "then"
    click.echo(table(headings, *rows))
    if whole_lines:
        for solution in ranked:
            line = " ".join(map(str, solution.line))
            click.echo("\n" + textwrap.fill(line, 80, subsequent_indent="  ", break_on_hyphens=False))
    if why := reasons(ranked if every_move else ranked[:1]):
        click.echo("\n".join(["", *why]))
    if not all(solution.exact for solution in ranked):
        click.echo(f"\n~ marks an estimate{f', and a percentage is the chance for {name}' * coalition}.")
    if position.players > 2 and coalition:
        click.echo(f"\nMargins and outcomes are what {name} can force if the others combine: see --no-coalition.")
    elif position.players > 2:
        click.echo("\nEveryone is taken to play for themselves.")
