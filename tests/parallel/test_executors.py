import concurrent.futures
import shutil
import subprocess
import threading
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from pathlib import Path

import pytest

import fishcore
from fishcore._parallel import executors
from fishcore.arena import play_match

HASH_SCRIPT = Path(__file__).parents[2] / "src/cpp/bindings/source_hash.cmake"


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


def test_a_worker_with_other_sources_or_weights_is_refused(monkeypatch):
    class Other(ThreadPoolExecutor):
        def submit(self, *arguments):
            monkeypatch.setattr(executors, "BUILD", f"{fishcore.__version__}+other")
            return super().submit(*arguments)

    with Other() as pool, pytest.raises(ImportError, match=r"a worker lacks fishcore .*it has .*\+other"):
        list(fishcore.solve_many([fishcore.deal()], depth=1, executor=pool))


def test_the_hash_of_the_core_changes_with_a_source_or_weights_but_not_with_line_endings(tmp_path):
    def hash_with(source, weights):
        (tmp_path / "search.h").write_bytes(source)
        (tmp_path / "bindings/play.weights").write_bytes(weights)
        subprocess.run(["cmake", f"-DOUTPUT={tmp_path}/hash", "-P", script], check=True)
        return (tmp_path / "hash").read_text()

    if not shutil.which("cmake") or not HASH_SCRIPT.exists():
        pytest.skip("needs CMake and the sources")
    (tmp_path / "bindings").mkdir()
    script = shutil.copy(HASH_SCRIPT, tmp_path / "bindings")
    first = hash_with(b"a;\nb;\n", b"\0\r\n")
    assert hash_with(b"a;\nc;\n", b"\0\r\n") != first != hash_with(b"a;\nb;\n", b"\0\n")
    assert hash_with(b"a;\r\nb;\r\n", b"\0\r\n") == first


def test_a_pool_of_subinterpreters_is_not_taken_for_one_of_threads(monkeypatch):
    kind = getattr(concurrent.futures, "InterpreterPoolExecutor", type("Before314", (ThreadPoolExecutor,), {}))
    monkeypatch.setattr(concurrent.futures, "InterpreterPoolExecutor", kind, raising=False)
    with kind() as pool:
        with pytest.raises(fishcore.ArgumentError, match="subinterpreter"):
            list(fishcore.solve_many([fishcore.deal()], executor=pool))
        with pytest.raises(fishcore.ArgumentError, match="subinterpreter"):
            play_match(["greedy", "random"], executor=pool)
