"""What `solve` and `analyze` share: their flags, and a Solution in words and in JSON."""

from collections.abc import Callable
from typing import Any

import click

from fishcore._cli import _options
from fishcore._cli._boards import position_argument
from fishcore._engine.solution import Solution
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.position import Position
from fishcore._util.errors import ArgumentError, quoted


def search_flags(player_help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    player = click.option("--player", metavar="A-D", help=player_help)
    limits = (_options.time, _options.depth, _options.nodes, _options.threads, _options.memory)

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        for flag in reversed((position_argument, *limits, player, _options.goal, _options.json)):
            function = flag(function)
        return function

    return decorate


def seat_named(name: str | None, position: Position) -> int:
    """A letter as on the board, or a number as in JSON. None is the player to move."""
    if name is None:
        return position.turn
    letters = PLAYER_LETTERS[: position.players]
    for seat, letter in enumerate(letters):
        if name.upper() in (letter, str(seat)):
            return seat
    raise ArgumentError(f"--player is {quoted(name)}, but the players are {', '.join(letters)}")


def json_of(solution: Solution) -> dict[str, Any]:
    plain = {name: value for name, value in solution.to_dict().items() if not name.endswith(("_fish", "_floes"))}
    margins = {name: getattr(solution, name)._asdict() for name in ("margin", "lower", "upper")}
    return plain | margins | {"line": [str(move) for move in solution.line]}


def margin_text(solution: Solution) -> str:
    """Floes are left out where they break no tie, and where even the fish are an estimate."""
    fish, floes = solution.margin
    with_floes = solution.exact and solution.position.rules == "classic"
    return f"{fish:+} fish, {floes:+} floe{'s' * (abs(floes) != 1)}" if with_floes else f"{fish:+} fish"


def bounds_text(solution: Solution) -> str:
    return f"{solution.lower.fish:+} to {solution.upper.fish:+} fish"
