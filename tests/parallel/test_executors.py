import concurrent.futures
import threading
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor

import pytest

import fishcore
from fishcore._parallel import executors
from fishcore.arena import play_match


class Silent(Executor):
    """Like Dask's, its futures do not show that they are running."""

    def __init__(self, pool):
        self.pool = pool

    def submit(self, *arguments):
        future = Future()
        self.pool.submit(*arguments).add_done_callback(lambda done: future.set_result(done.result()))
        return future


@pytest.mark.parametrize("wrap", [lambda pool: pool, Silent])
def test_an_executor_larger_than_expected_is_filled(monkeypatch, wrap):
    monkeypatch.setattr(executors, "usable_cores", lambda: 1)
    monkeypatch.setattr(executors, "_CLUSTER_WORKERS", 1)
    rooms = []

    def next_task(room):
        rooms.append(room)
        return 0.02 if room < 24 and len(rooms) < 2000 else None

    with ThreadPoolExecutor(12) as pool:
        list(executors.as_finished(wrap(pool), threading.Event().wait, next_task, None))
    assert (rooms[0], max(rooms)) == (2, 24)


@pytest.mark.parametrize(
    "work",
    [
        lambda pool: list(fishcore.solve_many([fishcore.deal()] * 3, depth=1, executor=pool)),
        lambda pool: play_match(["greedy", "random"], games=2, executor=pool),
    ],
)
def test_cancelled_tasks_are_not_waited_for(work):
    class Closing(ThreadPoolExecutor):
        def submit(self, *arguments):
            future = Future()
            threading.Timer(0.05, future.cancel).start()  # as shutdown(cancel_futures=True) does, telling no waiter
            return future

    with Closing() as pool, pytest.raises(CancelledError):
        work(pool)


def test_a_pool_of_subinterpreters_is_not_taken_for_one_of_threads(monkeypatch):
    kind = getattr(concurrent.futures, "InterpreterPoolExecutor", type("Before314", (ThreadPoolExecutor,), {}))
    monkeypatch.setattr(concurrent.futures, "InterpreterPoolExecutor", kind, raising=False)
    with kind() as pool:
        with pytest.raises(fishcore.ArgumentError, match="subinterpreter"):
            list(fishcore.solve_many([fishcore.deal()], executor=pool))
        with pytest.raises(fishcore.ArgumentError, match="subinterpreter"):
            play_match(["greedy", "random"], executor=pool)
