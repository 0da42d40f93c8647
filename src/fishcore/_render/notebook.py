"""Has a notebook show positions, solutions and regions as pictures."""

from fishcore._engine.regions import Region
from fishcore._engine.solution import Solution
from fishcore._game.position import Position


def _repr_svg_(self: Position | Solution | Region) -> str:
    from fishcore._render import drawing  # here, so that importing the solver stays quick

    if isinstance(self, Position):
        return drawing.position_svg(self)
    return drawing.solution_svg(self) if isinstance(self, Solution) else drawing.region_svg(self)


def add_pictures() -> None:
    for kind in (Position, Solution, Region):
        kind._repr_svg_ = _repr_svg_  # type: ignore[union-attr]
