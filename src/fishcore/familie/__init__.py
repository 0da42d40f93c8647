"""Familie Fisch, a memory game for two to four players from the age of four."""

from fishcore._util import pickling as _pickling
from fishcore.familie._actions import Action, Event
from fishcore.familie._advice import Advice, advise
from fishcore.familie._computer import RECALLS, Computer
from fishcore.familie._game import Game
from fishcore.familie._playouts import Odds
from fishcore.familie._simulation import Handicap, Simulation, simulate
from fishcore.familie._tiles import COLOURS, TILES, Tile
from fishcore.familie._view import View

__all__ = [
    "COLOURS",
    "RECALLS",
    "TILES",
    "Action",
    "Advice",
    "Computer",
    "Event",
    "Game",
    "Handicap",
    "Odds",
    "Simulation",
    "Tile",
    "View",
    "advise",
    "simulate",
]

_pickling.publish(__name__, *map(globals().get, __all__))
