from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import read_position
from fishcore._cli._output import echo_json
from fishcore._cli._solutions import bounds_text, json_of, report_text, search_flags, watched
from fishcore._engine.evaluation import checked_player
from fishcore._engine.limits import SECONDS_TO_SOLVE, Time, checked_limits, memory_bytes
from fishcore._engine.solution import Solution, pace_text
from fishcore._engine.solver import solve
from fishcore._render.drawing import solution_svg
from fishcore._util.errors import ArgumentError


@click.command("solve")
@search_flags("Whose margin to seek, or 'all' for every seat in turn.  [default: the player to move]")
@_options.svg
def command(words: tuple[str, ...], time: Time, player: str | None, as_json: bool, svg: bool, **options: Any) -> None:
    """Find the best move and its margin.

    POSITION is its text, a file, or - for standard input. Without a limit the search takes up to 5 seconds.
    Ctrl-C or SIGTERM ends it early and shows what is known.
    """
    position = read_position(*words)
    every_seat = player is not None and player.lower() == "all"
    if svg and (as_json or every_seat):
        raise ArgumentError("--svg draws one solution: leave out --json and --player all")
    in_words = not (as_json or svg)
    seats = range(position.players) if every_seat else [checked_player(position, player, "--player")]
    seconds = checked_limits(time, options["depth"], options["nodes"], 1, SECONDS_TO_SOLVE).seconds
    memory_bytes(options["memory"])  # refused before anything is drawn
    share = None if seconds is None else seconds / len(seats)
    found: dict[int, Solution] = {}
    if in_words:
        click.echo(position.diagram())
    try:
        with watched("Solving") as status:

            def note(solution: Solution) -> None:
                found[solution.player] = solution
                if status:
                    status(_news(solution))

            for seat in seats:
                note(solve(position, time=share, player=seat, progress=note, **options))
    finally:  # Ctrl-C too
        if as_json and found:
            rows = [json_of(solution) for solution in found.values()]
            echo_json(rows if every_seat else rows[0])
        elif svg and found:
            click.echo(solution_svg(found[seats[0]]))
        elif found:
            click.echo("\n".join(map(report_text, found.values())))
    if position.players > 2 and player is None and in_words and options["coalition"] and not position.is_over:
        click.echo(
            "\nAdd --player all to see what every seat can force, or --no-coalition for the move at a real table."
        )


def _news(solution: Solution) -> str:
    parts = [bounds_text(solution), f"depth {solution.depth}"]
    if solution.testing is not None:
        moves = len(solution.position.legal_moves())
        parts.append(f"testing {solution.testing:+} fish with {solution.settled} of {moves} moves settled")
    return f"{solution} [{', '.join(parts)}, {solution.nodes:,} nodes, {pace_text([solution], solution.seconds)}]"
