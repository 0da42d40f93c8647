"""A game of Familie Fisch at the keyboard."""

import os
import shutil
import sys
from copy import copy
from pathlib import Path
from typing import Any

import click

from fishcore._util.files import printable
from fishcore.familie import COLOURS, Action, Computer, Game, Tile, View, advise
from fishcore.familie._pairs import Pair, play_and_watch

_COLUMNS = 5
_CELL = len("[yellow papa]")
_FATES = {"family": "joins its family", "aside": "is set aside", "gone": "leaves the game"}


class Terminal:
    """`computers` has None for each person. The game is saved to `path`, if any, after every action."""

    def __init__(self, game: Game, computers: list[Computer | None], path: Path | None, seed: int | None) -> None:
        self._game = game
        self._computers = computers
        self._path = path
        self._seed = seed
        # Only for a person watching is there any point in waiting for a key, and then wiping what was shown.
        self._watched = None in computers and sys.stdin.isatty() and sys.stdout.isatty()
        self._news: list[str] = []

    def run(self) -> None:
        self._save()
        while not self._game.is_over:
            view = self._game.view()
            computer = self._computers[view.turn]
            action = computer.choose(view) if computer else self._ask(view)
            if action is None:
                click.echo(f"Saved in {printable(str(self._path))}." if self._path else "Stopped.")
                return
            self._play(view, action)
        self._show(self._game.view(), {})
        click.echo(f"{COLOURS[self._game.turn].capitalize()} has the whole family and wins!")

    def _save(self) -> None:
        if self._path:
            self._game.save(self._path)

    def _play(self, view: View, action: Action) -> None:
        pair = play_and_watch(self._game, action)
        self._save()
        if pair:
            self._show(view, pair.tiles)
            click.echo(_story(pair))
            if self._watched:
                click.echo("Remember them, then press Enter. ", nl=False)
                sys.stdin.buffer.readline()
        elif action.kind == "move":
            self._news.append(f"The predator swims from {next(iter(view.face_up))} to {action.spot}.")
        elif action.kind == "take":
            self._news.append(f"{COLOURS[view.turn].capitalize()} wins back {action.tile}.")

    def _show(self, view: View, face_up: dict[int, Tile]) -> None:
        if self._watched and _is_dumb():
            click.echo("\n" * shutil.get_terminal_size().lines)  # what was turned over must still leave the screen
        elif self._watched:
            click.clear()
        click.echo("\n".join(["", *self._news, *_families(view), "", *_grid(view, face_up), ""]))
        self._news.clear()

    def _ask(self, view: View) -> Action | None:
        """None if the person stops."""
        legal = view.legal_actions()
        if len(legal) == 1 and view.step != "flip":
            return legal[0]
        self._show(view, view.face_up)
        while True:
            click.echo(f"{COLOURS[view.turn].capitalize()}, {_question(view)}, hint or quit: ", nl=False)
            line = sys.stdin.buffer.readline(200)
            answer = line.decode(errors="replace").strip().lower()
            if not sys.stdin.isatty() or not line:
                click.echo(printable(answer))
            if not line or answer in ("q", "quit"):
                return None
            if answer in ("h", "hint"):
                self._hint(view)
            elif answer:
                try:
                    action = Action.parse(_spelt_out(answer, view))
                    copy(self._game).play(action)  # for the game's own complaint
                except ValueError as error:
                    click.echo(printable(str(error)))
                else:
                    return action

    def _hint(self, view: View) -> None:
        recalls = [computer.recall if computer else "perfect" for computer in self._computers]
        alike: dict[tuple[float, float, float], list[str]] = {}
        for action, chance, low, high in advise(view, recall=recalls, seed=self._seed):
            alike.setdefault((chance, low, high), []).append(str(action.tile or action.spot))
        for (chance, low, high), choices in list(alike.items())[:3]:
            click.echo(f"  wins {chance:.0%} [{low:.0%}, {high:.0%}]: {view.step} {', '.join(choices)}")


def _question(view: View) -> str:
    choices = ", ".join(str(action.tile or action.spot).split()[-1] for action in view.legal_actions())
    return {
        "flip": f"flip {'a second' if view.face_up else 'a'} tile (its number)",
        "move": f"move the predator ({choices})",
        "take": f"take back a fish ({choices})",
    }[view.step]


def _spelt_out(answer: str, view: View) -> str:
    """`7` is short for `flip 7`, and `papa` for `take red papa`."""
    if answer.split()[0] in ("flip", "move", "take"):
        return answer
    if view.step == "take" and len(answer.split()) == 1:
        return f"take {COLOURS[view.turn]} {answer}"
    return f"{view.step} {answer}" if view.step == "take" or answer.isdigit() else answer


def _is_dumb() -> bool:
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def _styled(text: str, **style: Any) -> str:
    return text if _is_dumb() or os.environ.get("NO_COLOR") else click.style(text, **style)


def _painted(text: str, tile: Tile) -> str:
    return _styled(text, fg=tile.colour or "magenta", bold=True)


def _families(view: View) -> list[str]:
    lines = []
    for family, need in zip(view.families, view.babies, strict=True):
        papa = "Papa" if any(tile.kind == "papa" for tile in family) else "no Papa"
        babies = sum(tile.babies for tile in family)
        lines.append(f"{_painted(f'{family[0].colour:<7}', family[0])} Mama, {papa}, {babies} of {need} babies")
    lines.append(f"aside   {', '.join(_painted(str(tile), tile) for tile in view.aside) or 'nothing'}")
    if view.remove_predators:
        lines.append(f"gone    {view.predators_gone} of the predators")
    return lines


def _grid(view: View, face_up: dict[int, Tile]) -> list[str]:
    def cell(spot: int) -> str:
        if spot in face_up:
            return _painted(f"[{face_up[spot]!s:^{_CELL - 2}}]", face_up[spot])
        return f"[{spot:^{_CELL - 2}}]" if spot in view.face_down else _styled(f"{f'({spot})':^{_CELL}}", dim=True)

    rows = (range(start, min(start + _COLUMNS, view.spots)) for start in range(0, view.spots, _COLUMNS))
    return [" ".join(map(cell, row)) for row in rows]


def _story(pair: Pair) -> str:
    shown = " and ".join(f"{tile} at {spot}" for spot, tile in pair.tiles.items())
    fates = [f"{str(pair.tiles[spot]).capitalize()} {_FATES[fate]}." for spot, fate in pair.fates.items()]
    return " ".join([f"{COLOURS[pair.before.turn].capitalize()} turns over {shown}.", *fates])
