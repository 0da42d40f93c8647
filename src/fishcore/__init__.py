"""An exact solver and engine for the board game Hey, That's My Fish!"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from fishcore._errors import ArgumentError, FishcoreError, IllegalMoveError, ImpossiblePositionError, NotationError
from fishcore._moves import Move
from fishcore._position import Position, perft
from fishcore._regions import Region, regions
from fishcore._scoring import Margin, Score
from fishcore._setup import deal
from fishcore._solution import Solution
from fishcore._solving import Solver, analyze, best_move, solve

__version__ = "0.1.0"

__all__ = [
    "ArgumentError",
    "FishcoreError",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "Margin",
    "Move",
    "NotationError",
    "Position",
    "Record",
    "Region",
    "Review",
    "ReviewedMove",
    "Score",
    "Solution",
    "Solver",
    "analyze",
    "best_move",
    "deal",
    "perft",
    "read_records",
    "regions",
    "review",
    "solve",
    "solve_many",
    "write_records",
]

# Loaded on first use, so that importing the solver stays quick.
_LAZY = {
    "Record": "_records",
    "Review": "_records",
    "ReviewedMove": "_records",
    "read_records": "_records",
    "review": "_records",
    "write_records": "_records",
    "solve_many": "_many",
}
_PACKAGES = ("arena", "envs", "familie")

if TYPE_CHECKING:
    from fishcore._many import solve_many
    from fishcore._records import Record, Review, ReviewedMove, read_records, review, write_records
else:

    def __getattr__(name):
        if name in _PACKAGES:
            return _import_module(f"fishcore.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'fishcore' has no attribute {name!r}")
        return getattr(_import_module(f"fishcore.{_LAZY[name]}"), name)

    def __dir__():
        return [*__all__, "__version__"]
