"""Where games are played. Each function yields them as they finish, and stops all play when it is closed."""

import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from fishcore._parallel.executors import as_finished
from fishcore.arena._game import Game, Pairing, referee
from fishcore.arena._player_specs import Entrant
from fishcore.arena._seats import ChildSeat

Games = Generator[Game, None, None]
_Task = TypeVar("_Task")

_MOST_PROCESSES = 12  # for each table: a large tournament would otherwise fill the memory with idle players


class _Table:
    """A seat for each player, for one game after another."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._names = [entrant.name for entrant in entrants]
        self._seats = [entrant.take_seat() for entrant in entrants]
        self._recent: list[int] = []

    def play(self, pairing: Pairing) -> Game:
        self._recent = [*pairing.order, *(player for player in self._recent if player not in pairing.order)]
        while len(self._recent) > _MOST_PROCESSES:
            self._seats[self._recent.pop()].close()
        return referee(pairing, self._names, self._seats)

    def close(self) -> None:
        for seat in self._seats:
            if isinstance(seat, ChildSeat):
                seat.retire()


def on_this_thread(entrants: Sequence[Entrant], pairings: Iterable[Pairing]) -> Games:
    with closing(_Table(entrants)) as table:
        yield from map(table.play, pairings)


def on_local_cores(entrants: Sequence[Entrant], pairings: Iterable[Pairing], workers: int) -> Games:
    """The threads only referee: whoever needs time to think has a process of its own."""
    tables = [_Table(entrants) for _ in range(workers)]
    unused, mine = tables.copy(), threading.local()

    def play(pairing: Pairing) -> Game:
        if not hasattr(mine, "table"):
            mine.table = unused.pop()
        table: _Table = mine.table
        return table.play(pairing)

    with ThreadPoolExecutor(workers, thread_name_prefix="arena") as threads:
        try:
            yield from _as_finished(threads, play, pairings, 2 * workers)
        finally:
            for table in tables:
                table.close()


def on_executor(
    entrants: Sequence[Entrant], pairings: Iterable[Pairing], executor: Executor, workers: int | None
) -> Games:
    # A task brings only its own players, since a bot may be large.
    tasks = (
        ([entrants[player] for player in pairing.order], pairing._replace(order=tuple(range(len(pairing.order)))))
        for pairing in pairings
    )
    return _as_finished(executor, play_game, tasks, workers)


def play_game(task: tuple[Sequence[Entrant], Pairing]) -> Game:
    """A task that leaves nothing behind on its worker, and can be run again if the worker dies."""
    entrants, pairing = task
    with closing(_Table(entrants)) as table:
        return table.play(pairing)


def _as_finished(
    executor: Executor, play: Callable[[_Task], Game], tasks: Iterable[_Task], at_once: int | None
) -> Games:
    waiting = iter(tasks)
    with closing(as_finished(executor, play, lambda _: next(waiting, None), at_once)) as outcomes:
        for _, game, error in outcomes:
            if error is not None:
                raise error
            yield game
