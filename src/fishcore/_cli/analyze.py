from typing import Any

import click

from fishcore._cli._boards import read_position
from fishcore._cli._output import echo_json, echo_table, live_status
from fishcore._cli._solutions import bounds_text, json_of, margin_text, search_flags, seat_named
from fishcore._engine.solution import Solution, final_result
from fishcore._engine.solver import analyze
from fishcore._game.cells import PLAYER_LETTERS

_MOVES_SHOWN = 4  # of each line, to fit 80 columns; --json has them all


@click.command("analyze")
@search_flags("Whose margins to seek.  [default: the player to move]")
def command(words: tuple[str, ...], player: str | None, as_json: bool, **options: Any) -> None:
    """Value every legal move, best first.

    POSITION is its text, a file, or - for standard input. Without a limit the moves share up to 5 seconds.
    Ctrl-C ends the search early and shows what is known.
    """
    position = read_position(*words)
    seat = seat_named(player, position)
    found: list[Solution] = []
    try:
        with live_status("Analyzing") as status:

            def note(ranked: list[Solution]) -> None:
                found[:] = ranked
                if status and ranked:
                    proven = sum(solution.exact for solution in ranked)
                    status(f"{ranked[0]} [{proven} of {len(ranked)} moves proven]")

            note(analyze(position, player=seat, progress=note, **options))
    finally:  # Ctrl-C too
        if as_json and (found or position.is_over):
            echo_json([json_of(solution) for solution in found])
        elif found:
            _echo_ranking(found)
    if position.is_over and not as_json:
        click.echo(f"{position.diagram()}\n\nThe game is over: {final_result(position)}")


def _echo_ranking(ranked: list[Solution]) -> None:
    position, name = ranked[0].position, PLAYER_LETTERS[ranked[0].player]
    click.echo(f"{position.diagram()}\n")
    rows = [
        (
            str(solution.move),
            ("" if solution.exact else "~") + margin_text(solution),
            "proven" if solution.exact else bounds_text(solution),
            solution.outcome or "open",
            " ".join(map(str, solution.line[1:_MOVES_SHOWN])),
        )
        for solution in ranked
    ]
    echo_table(("move", f"margin for {name}", "bounds", "outcome", "then"), rows)
    if not all(solution.exact for solution in ranked):
        click.echo("\n~ marks an estimate.")
    if position.players > 2:
        click.echo(f"\nMargins and outcomes are what {name} can force if the others combine.")
