"""Where games are played. Each function yields them as they finish, and stops all play when it is closed."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import Any

from fishcore._parallel.executors import as_finished
from fishcore.arena._game import Game, Pairing, referee
from fishcore.arena._player_specs import Entrant

Games = Generator[Game, None, None]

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
            seat.close(for_good=True)


def on_this_thread(entrants: Sequence[Entrant], pairings: Iterator[Pairing]) -> Games:
    with closing(_Table(entrants)) as table:
        yield from map(table.play, pairings)


def on_local_cores(entrants: Sequence[Entrant], pairings: Iterator[Pairing], workers: int) -> Games:
    """The threads only referee: whoever needs time to think has a process of its own."""
    with ThreadPoolExecutor(workers, thread_name_prefix="arena") as threads, ExitStack() as stack:
        idle = [stack.enter_context(closing(_Table(entrants))) for _ in range(workers)]

        def play(pairing: Pairing) -> Game:
            table = idle.pop()
            try:
                return table.play(pairing)
            finally:
                idle.append(table)

        yield from _as_finished(threads, play, pairings, 2 * workers)


def on_executor(
    entrants: Sequence[Entrant], pairings: Iterator[Pairing], executor: Executor, workers: int | None
) -> Games:
    # A task brings only its own players, since a bot may be large.
    tasks = (([entrants[player] for player in pairing.order], pairing) for pairing in pairings)
    return _as_finished(executor, play_game, tasks, workers)


def play_game(task: tuple[Sequence[Entrant], Pairing]) -> Game:
    """A task that leaves nothing behind on its worker, and can be run again if the worker dies."""
    seated, pairing = task
    with closing(_Table(seated)) as table:
        return table.play(pairing._replace(order=tuple(range(len(seated)))))


def _as_finished(executor: Executor, play: Callable[[Any], Game], tasks: Iterator[Any], at_once: int | None) -> Games:
    with closing(as_finished(executor, play, lambda _: next(tasks, None), at_once)) as outcomes:
        for _, game, error in outcomes:
            if error is not None:
                raise error
            yield game
