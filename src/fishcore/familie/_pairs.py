"""For the front ends, which keep a pair on show after the game has settled it."""

from typing import NamedTuple

from fishcore.familie._actions import Action
from fishcore.familie._game import Game
from fishcore.familie._tiles import PREDATOR, Tile
from fishcore.familie._view import View


class Pair(NamedTuple):
    before: View  # with the first tile face up
    tiles: dict[int, Tile]  # both, by spot
    fates: dict[int, str]  # "family", "aside" or "gone", for those that left the table


def play_and_watch(game: Game, action: Action) -> Pair | None:
    """Plays the action, and gives the pair if it completes one."""
    before = game.view()
    event = game.play(action)
    if action.kind != "flip" or action.spot is None or not before.face_up:
        return None
    after = game.view()
    tiles = before.face_up | {action.spot: event.tile}
    fish_fate = "aside" if after.aside != before.aside else "family"
    fates = {spot: "gone" if tile == PREDATOR else fish_fate for spot, tile in tiles.items() if spot not in after.seen}
    return Pair(before, tiles, fates)
