"""The parts into which the ice has broken."""

from dataclasses import dataclass, field

from fishcore import _core
from fishcore._engine.limits import DEFAULT_MEMORY, MAX_SECONDS, memory_bytes
from fishcore._game.cells import names_in
from fishcore._game.moves import MOVES, Move
from fishcore._game.position import Position, as_position
from fishcore._game.scores import Score, margin_of
from fishcore._util.checks import number
from fishcore._util.errors import ArgumentError


@dataclass(frozen=True)
class Region:
    """Connected free `floes`, with the `penguins` that touch them and those penguins' `players`.

    A region of one player is private: `catch` is the most that they can take of its free floes, and `route` the
    slides that take it. If time ran out, `catch` is that of the best route found, and no route takes more than `upper`.
    All three are None in any other region.
    """

    floes: tuple[str, ...]
    penguins: tuple[str, ...]
    players: tuple[int, ...]
    catch: Score | None
    route: tuple[Move, ...] | None
    _position: Position = field(repr=False)
    _upper: Score | None = field(default=None, repr=False)  # only if it is above `catch`

    @property
    def upper(self) -> Score | None:
        return self._upper or self.catch

    @property
    def exact(self) -> bool:
        """Whether `catch` is proven to be the best."""
        return self.catch is not None and self._upper is None


def regions(position: Position | str, *, time: float | None = None, memory: int = DEFAULT_MEMORY) -> list[Region]:
    """Split the ice into regions, and find the best catch in each private one. Placing must have ended.

    time: seconds for the whole call, after which a catch may have only bounds. By default every catch is exact.
    memory: the most that the tables may take, in MiB.
    """
    position = as_position(position)
    state = position._state
    seconds = None if time is None else number("time", time, 0, MAX_SECONDS)
    if any(state.hand):
        raise ArgumentError("there are no regions until every penguin is placed")
    found = []
    for floes, penguins, known in _core.Engine(memory_bytes(memory)).regions(state, seconds):
        players = tuple(player for player, cells in enumerate(state.penguins) if cells & penguins)
        catch = route = upper = None
        if known:
            codes, low, high = known
            catch, route = Score(margin_of(low).fish, len(codes)), tuple(MOVES[code] for code in codes)
            fish, most_floes = divmod(high, 256)
            upper = (
                None
                if low == high
                else Score(fish, floes.bit_count() if state.sc2023 else min(most_floes, floes.bit_count()))
            )
        found.append(Region(names_in(floes), names_in(penguins), players, catch, route, position, upper))
    return found
