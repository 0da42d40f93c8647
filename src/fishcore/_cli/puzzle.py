from pathlib import Path
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import only_game
from fishcore._cli._output import echo_json, live_status, warn
from fishcore._engine.evaluation import checked_player
from fishcore._engine.limits import Time
from fishcore._explain import Puzzle, puzzle
from fishcore._explain.puzzles import GRADES
from fishcore._game.cells import together
from fishcore._records import read_records
from fishcore._review import review
from fishcore._ui.commentary import seat_name
from fishcore._util.checks import MAX_SEED, checked_seed
from fishcore._util.errors import ArgumentError

_FOR_NEW = ("seed", "grade", "rules", "even", "first_row", "size", "penguins", "holes", "mix", "count")
_FOR_A_GAME = ("game", "player", "time", "coalition")


@click.command("puzzle")
@click.argument("file", metavar="[GAME]", required=False, type=click.Path(path_type=Path))
@click.option("--grade", type=click.Choice(GRADES), default="medium", show_default=True, help="How hard it is to see.")
@_options.seed
@click.option("--count", type=click.IntRange(min=1), metavar="N", default=1, help="This many, one after the other.")
@_options.dealing
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Take the Nth game of a file with several.")
@click.option("--player", metavar="A-D", help="Only this player's blunders.  [default: the people's, or else all]")
@_options.time
@_options.coalition
@_options.json
@_options.svg
def command(
    file: Path | None,
    seed: int | None,
    count: int,
    game: int | None,
    player: str | None,
    time: Time,
    coalition: bool,
    as_json: bool,
    svg: bool,
    **options: Any,
) -> None:
    """Find the only winning move, and play it out.

    Given a GAME, the puzzles are its blunders, and --time is for the review that finds them.
    --json writes a line for each puzzle, with its answer, and --svg draws one without.
    """
    from fishcore._ui.terminal.puzzles import pose  # here, so that `fishcore --help` does not wait for Rich

    purpose = "new puzzles: leave out the game" if file else "the blunders of a game: give its file"
    _options.refuse(_FOR_NEW if file else _FOR_A_GAME, f"is for {purpose}")
    if svg and (as_json or file or count > 1):
        raise ArgumentError("--svg draws one new puzzle: leave out --json, --count and the game")
    seeds = (None if seed is None else (checked_seed(seed) + step) & MAX_SEED for step in range(count))
    new = (puzzle(seed=each, **options) for each in seeds)
    puzzles = iter(_blunders(file, game, player, time, coalition) if file else new)
    if svg:
        click.echo(next(puzzles)._repr_svg_())
    elif as_json:
        for each in puzzles:
            echo_json(each.to_dict())
    else:
        pose(puzzles)


def _blunders(file: Path, game: int | None, player: str | None, time: Time, coalition: bool) -> list[Puzzle]:
    record = only_game(read_records(file), game, str(file))
    people = [seat for seat, name in enumerate(record.names) if name == seat_name(None)]
    seats = [checked_player(record.start, player, "--player")] if player else people or range(record.start.players)
    with live_status("Reviewing the game"):
        reviewed = review(record, time=time, coalition=coalition)
    found = [each for each in reviewed.puzzles() if each.position.turn in seats]
    if not found:
        warn(f"the review found no blunder by {together(seats)}")
    return found
