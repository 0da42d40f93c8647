from functools import partial
from pathlib import Path
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._familie_report import report
from fishcore._cli._familie_terminal import Terminal
from fishcore._cli._output import echo_json, live_status
from fishcore._util.writing import check_output
from fishcore.familie import RECALLS, Computer, Game, simulate
from fishcore.familie._settings import USUAL_BABIES, by_seat

_RECALLS = f"{', '.join(RECALLS)}, or the chance from 0 to 1 of keeping a tile in mind for another turn"


def _number_or_name(word: str) -> float | str:
    try:
        return int(word) if word.isdigit() else float(word)
    except ValueError:
        return word.lower()


def _read_seats(ctx: click.Context, param: click.Parameter, text: str | None) -> Any:
    """One value for all seats, or one for each. The game checks them."""
    if text is None:
        return None
    values = [_number_or_name(word.strip()) for word in text.split(",")]
    return values if len(values) > 1 else values[0]


_recall = partial(click.option, "--recall", metavar="R[,R...]", callback=_read_seats)
_players = click.option("--players", type=int, metavar="2-4", help="Number of players.  [default: as listed, or 2]")
_babies = click.option(
    "--babies",
    metavar="N[,N...]",
    default=str(USUAL_BABIES),
    show_default=True,
    callback=_read_seats,
    help="Babies that a family needs: for all, or for each seat as a handicap.",
)
_remove_predators = click.option(
    "--remove-predators", is_flag=True, help="Predators that are turned over leave the game, until two remain."
)
_tiles = click.option("--tiles", metavar="LIST", help="Your own tiles, such as 'papa,1,2,3,4,5,predator*8'.")


def _count_players(players: int | None, *by_seats: object) -> int:
    listed = (len(values) for values in by_seats if isinstance(values, list))
    return next(listed, 2) if players is None else players


@click.group("familie")
def command() -> None:
    """Familie Fisch, a memory game for ages four and up."""


@command.command("simulate")
@_players
@_options.number("--games", default=100_000, show_default=True, help="Games for each figure.")
@_recall(help=f"The memory of all, or of each seat: {_RECALLS}.  [default: children, and an adult last]")
@_babies
@_remove_predators
@_tiles
@_options.seed
@_options.json
def _simulate(players: int | None, as_json: bool, **options: Any) -> None:
    """Tell how long a game lasts, what going first is worth, and which handicap is fair."""
    players = _count_players(players, options["recall"], options["babies"])
    with live_status("Playing") as show:
        found = simulate(players, progress=(lambda games: show(f"Played {games:,} games")) if show else None, **options)
    if as_json:
        echo_json(found.to_dict())
    else:
        click.echo(report(found))


@command.command("play")
@_players
@_recall(help=f"Who has each seat: person, or a computer's memory: {_RECALLS}.  [default: person first, then children]")
@_babies
@_remove_predators
@_tiles
@_options.seed
@click.option("--save", type=Path, metavar="FILE", help="Keep the game in this new file as it goes.")
@click.option("--resume", type=Path, metavar="FILE", help="Go on with a saved game, and keep it there unless --save.")
def _play(recall: Any, seed: int | None, save: Path | None, resume: Path | None, **settings: Any) -> None:
    """Play in the terminal, against people or computer players."""
    if resume:
        _options.refuse(settings, "cannot be changed in a resumed game")
        game = Game.load(resume)
    else:
        game = Game(_count_players(settings.pop("players"), recall, settings["babies"]), seed=seed, **settings)
    if save:
        check_output(save, ".json", lambda _: resume and save.samefile(resume), advice="go on with it by --resume")
    seats = by_seat("recall", ["person"] + ["child"] * (game.players - 1) if recall is None else recall, game.players)
    computers = [
        None if each == "person" else Computer(each, seed=None if seed is None else seed ^ seat)
        for seat, each in enumerate(seats)
    ]
    Terminal(game, computers, save or resume, seed).run()
