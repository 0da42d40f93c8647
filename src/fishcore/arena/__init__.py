"""Matches and tournaments between built-in players, Python functions and outside programs."""

from fishcore._util import pickling as _pickling
from fishcore.arena._game import Forfeit, Game
from fishcore.arena._match import Match
from fishcore.arena._players import Engine, Program, greedy_player, random_player
from fishcore.arena._running import play_match
from fishcore.arena._sprt import SequentialTest, Verdict
from fishcore.arena._standings import Standing
from fishcore.arena._statistics import Estimate
from fishcore.arena._tournament import Tournament

__all__ = [
    "Engine",
    "Estimate",
    "Forfeit",
    "Game",
    "Match",
    "Program",
    "SequentialTest",
    "Standing",
    "Tournament",
    "Verdict",
    "greedy_player",
    "play_match",
    "random_player",
]

_pickling.publish(__name__, *map(globals().get, __all__))
