"""An exact solver and engine for the board game Hey, That's My Fish!"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from fishcore._engine.evaluation import Evaluation, evaluate, evaluate_arrays, policy
from fishcore._engine.regions import Region, regions
from fishcore._engine.sampling import sample
from fishcore._engine.solution import Solution
from fishcore._engine.solver import Solver, analyze, best_move, solve
from fishcore._game.deal import deal
from fishcore._game.moves import Move
from fishcore._game.position import Position, perft
from fishcore._game.scores import Margin, Score
from fishcore._render import notebook as _notebook
from fishcore._util import pickling as _pickling
from fishcore._util.errors import ArgumentError, FishcoreError, IllegalMoveError, ImpossiblePositionError, NotationError
from fishcore._util.errors import WrongTypeError as WrongTypeError
from fishcore._util.version import __version__ as __version__

__all__ = [
    "ArgumentError",
    "Attempt",
    "Benchmark",
    "Evaluation",
    "Explanation",
    "FishcoreError",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "Margin",
    "Move",
    "NotationError",
    "Position",
    "Puzzle",
    "Record",
    "Region",
    "Review",
    "ReviewedMove",
    "ReviewedPlayer",
    "Score",
    "Solution",
    "Solver",
    "analyze",
    "bench",
    "best_move",
    "deal",
    "evaluate",
    "evaluate_arrays",
    "perft",
    "policy",
    "prove",
    "puzzle",
    "read_records",
    "regions",
    "review",
    "sample",
    "solve",
    "solve_many",
    "why",
    "write_records",
]

_notebook.add_pictures()
_pickling.publish(__name__, WrongTypeError, *map(globals().get, __all__))

# Loaded on first use, so that importing the solver stays quick.
_LAZY = dict.fromkeys(("Record", "read_records", "write_records"), "_records")
_LAZY |= dict.fromkeys(("Review", "ReviewedMove", "ReviewedPlayer", "review"), "_review")
_LAZY |= dict.fromkeys(("Attempt", "Explanation", "Puzzle", "puzzle", "why"), "_explain")
_LAZY |= dict.fromkeys(("Benchmark", "bench"), "_benchmark")
_LAZY |= dict.fromkeys(("Progress", "prove"), "_long_proof.proving")
_LAZY["solve_many"] = "_parallel.many"
_PACKAGES = ("arena", "envs", "familie")

if TYPE_CHECKING:
    from fishcore import arena as arena
    from fishcore import envs as envs
    from fishcore import familie as familie
    from fishcore._benchmark import Benchmark, bench
    from fishcore._explain import Attempt, Explanation, Puzzle, puzzle, why
    from fishcore._long_proof.proving import prove
    from fishcore._parallel.many import solve_many
    from fishcore._records import Record, read_records, write_records
    from fishcore._review import Review, ReviewedMove, ReviewedPlayer, review
else:

    def __getattr__(name):
        if name in _PACKAGES:
            return _import_module(f"fishcore.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'fishcore' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"fishcore.{_LAZY[name]}"), name)
        return globals()[name]

    def __dir__():
        return [*__all__, "__version__"]
