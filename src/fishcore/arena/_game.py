"""One game: who sits where, refereeing it, and its result."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._util.files import printable

_LONGEST_REASON = 400


class SeatError(Exception):
    """A seat gave no move. The message is the reason that is recorded."""


class Seat(Protocol):
    grace: float = 0  # seconds that the next move may take for starting up

    def begin(self, seed: str) -> None:
        """Get ready for a game, off the clock."""

    def move(self, position: Position) -> str: ...

    def close(self, *, for_good: bool = False) -> None:
        """Give up any process. Another thread may do so for good in mid-move."""
        return


class Pairing(NamedTuple):
    """A game to be played. `order` has the index of the player in each seat."""

    number: int
    deal: int
    start: Position
    order: tuple[int, ...]


class Forfeit(NamedTuple):
    """The seat that crashed, hung or moved illegally, and what happened."""

    seat: int
    reason: str


@dataclass(frozen=True)
class Game:
    """A finished game. `deal` is its seed, `position` is the last one, and the other tuples go by seat."""

    number: int
    deal: int
    names: tuple[str, ...]
    start: Position
    moves: tuple[Move, ...] = field(repr=False)
    position: Position
    forfeit: Forfeit | None
    seconds: tuple[float, ...] = field(compare=False, repr=False)
    slowest: tuple[float, ...] = field(compare=False, repr=False)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the game's one point: after a forfeit, all the others."""
        if self.forfeit:
            return tuple(seat for seat in range(len(self.names)) if seat != self.forfeit.seat)
        return self.position.winners

    @property
    def points(self) -> tuple[float, ...]:
        winners = self.winners
        return tuple((seat in winners) / len(winners) for seat in range(len(self.names)))

    @property
    def _course(self) -> Hashable:
        """The same for a game that repeats this one."""
        return self.names, self.start, self.moves

    def rows(self) -> list[dict[str, Any]]:
        """One flat row for each seat."""
        winners, points, scores = self.winners, self.points, self.position.secured
        rows = []
        for seat, name in enumerate(self.names):
            best_rival = max(score.fish for rival, score in enumerate(scores) if rival != seat)
            rows.append(
                {
                    "game": self.number,
                    "deal": self.deal,
                    "seat": seat,
                    "player": name,
                    "outcome": "loss" if seat not in winners else "win" if len(winners) == 1 else "draw",
                    "points": points[seat],
                    "fish": scores[seat].fish,
                    "floes": scores[seat].floes,
                    "margin_fish": None if self.forfeit else scores[seat].fish - best_rival,
                    "forfeit": self.forfeit.reason if self.forfeit and self.forfeit.seat == seat else None,
                    "seconds": self.seconds[seat],
                    "slowest": self.slowest[seat],
                }
            )
        return rows


def referee(pairing: Pairing, names: Sequence[str], seats: Sequence[Seat]) -> Game:
    """Play a game. `names` and `seats` go by player."""
    seated = [seats[player] for player in pairing.order]
    for index, seat in enumerate(seated):
        seat.begin(f"{pairing.deal} {pairing.number} {index}")
    position, moves, forfeit = pairing.start, [], None
    clocks = [[0.0] for _ in seated]
    while not position.is_over and not forfeit:
        seat, clock = seated[position.turn], clocks[position.turn]
        try:
            move, position = _play(position, _ask(seat, position, clock))
            moves.append(move)
        except SeatError as error:
            forfeit = Forfeit(position.turn, printable(str(error)[:_LONGEST_REASON]))
            seat.close()  # a late answer must not reach the next game
    return Game(
        number=pairing.number,
        deal=pairing.deal,
        names=tuple(names[player] for player in pairing.order),
        start=pairing.start,
        moves=tuple(moves),
        position=position,
        forfeit=forfeit,
        seconds=tuple(round(sum(clock), 4) for clock in clocks),
        slowest=tuple(round(max(clock), 4) for clock in clocks),
    )


def _ask(seat: Seat, position: Position, clock: list[float]) -> str:
    began = perf_counter()
    try:
        return seat.move(position)
    finally:
        clock.append(max(0, perf_counter() - began - seat.grace))
        seat.grace = 0


def _play(position: Position, answer: str) -> tuple[Move, Position]:
    try:
        move = Move.parse(answer)
        return move, position.play(move)
    except ValueError as error:
        raise SeatError(f"illegal move: {error}") from None
