"""Matches between built-in players, Python functions and outside programs."""

from fishcore.arena._game import Forfeit, Game
from fishcore.arena._match import Match, Standing
from fishcore.arena._players import Engine, Program, greedy_player, random_player
from fishcore.arena._running import play_match
from fishcore.arena._sequential import SequentialTest, Verdict
from fishcore.arena._statistics import Estimate

__all__ = [
    "Engine",
    "Estimate",
    "Forfeit",
    "Game",
    "Match",
    "Program",
    "SequentialTest",
    "Standing",
    "Verdict",
    "greedy_player",
    "play_match",
    "random_player",
]
