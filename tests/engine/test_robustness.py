"""Searches among threads, signals, forks and shortages. What could crash runs in an interpreter of its own."""

import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from processes import output_of, run_python
from promises import check_solution
from samples import WAITING, rows

from fishcore import Position, Solver, deal, solve

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals or /proc")

PRELUDE = f"""
import os, signal, threading, time
import fishcore

start = fishcore.deal(seed=1)
middle = fishcore.Position.parse({rows("frontier", 52)[0]["position"]!r})
solver = fishcore.Solver(threads=2)

def still_works():
    print(solver.solve(fishcore.Position.parse({WAITING!r})).margin.fish == -1)
"""


def script(code):
    return PRELUDE + textwrap.dedent(code)


@linux_only
@pytest.mark.parametrize(
    "endless",
    [
        "fishcore.solve(middle, time=None, threads=1)",
        "solver.solve(middle, time=None)",
        "solver.solve(start, depth=50)",
        "solver.solve(fishcore.deal(players=4), time=None)",
        "solver.analyze(middle, time=None)",
        "solver.best_move(start, time=None)",
        "solver.best_move(fishcore.deal(players=3), time=None)",
        "fishcore.perft(middle, 30)",
    ],
)
def test_ctrl_c_stops_a_search_and_leaves_the_library_usable(endless):
    code = f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()  # fires only if other threads run
            {endless}
        except KeyboardInterrupt:
            still_works()
    """
    assert output_of(script(code)) == "True"


def test_searches_at_once_do_not_disturb_each_other():
    def work(row):
        return solve(Position.parse(row["position"]), nodes=50_000).to_dict() | {"seconds": 0}

    jobs = rows("frontier", 30)[:6] + rows("many", 22)[:2]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, jobs)) == list(map(work, jobs))


@pytest.mark.parametrize("method", ["solve", "analyze", "best_move"])
def test_other_threads_run_during_a_search(method):
    """The search never ends and calls no Python, so if it held the GIL, this would hang."""
    code = f"""
        search = threading.Thread(target=lambda: fishcore.{method}(middle, time=None, threads=1), daemon=True)
        search.start()
        began = time.process_time()
        while time.process_time() < began + 0.2:  # only the search uses that much
            time.sleep(0.01)
        still_works()
        print(search.is_alive())
    """
    assert output_of(script(code)).split() == ["True", "True"]


def test_threads_take_turns_with_a_shared_solver():
    solver = Solver(threads=1)

    def work(row):
        position = Position.parse(row["position"])
        check_solution(solver.solve(position, time=None), position, (row["fish"], row["floes"]))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, rows("frontier", 26)[:8]))


def test_a_solver_refuses_a_call_from_its_own_progress():
    solver = Solver()
    with pytest.raises(RuntimeError):
        solver.solve(deal(seed=1), time=None, progress=lambda _: solver.solve(Position.parse(WAITING)))


@linux_only
def test_solving_goes_on_after_a_fork():
    code = """
        solver.solve(middle, time=0.2)
        if os.fork() == 0:
            solver.solve(middle, time=0.2)
            fishcore.solve(middle, time=0.2, threads=2)
            still_works()
        else:
            print(os.wait()[1])
            still_works()
    """
    assert output_of(script(code)).split() == ["True", "0", "True"]


@linux_only
def test_a_table_that_cannot_be_allocated_raises_memory_error():
    code = """
        import resource
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**21, resource.RLIM_INFINITY))
        try:
            fishcore.solve(middle, time=None, threads=1, memory=4096)
        except MemoryError:
            resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
            still_works()
    """
    assert output_of(script(code)) == "True"


@pytest.mark.parametrize(
    "endless",
    [
        "solver.solve(middle, time=None)",
        "solver.solve(middle, time=None, progress=str)",
        "[fishcore.solve(middle, nodes=100) for _ in iter(int, 1)]",
        "fishcore.perft(middle, 30)",
    ],
)
def test_the_interpreter_can_exit_during_a_search(endless):
    code = f"""
        class Lingers:
            def __del__(self, sleep=time.sleep):
                sleep(0.25)  # gives the search time to meet the interpreter as it shuts down

        import sys
        sys.lingers = Lingers()
        threading.Thread(target=lambda: {endless}, daemon=True).start()
        time.sleep(0.2)
        raise SystemExit(7)
    """
    done = run_python(script(code))
    assert (done.returncode, done.stderr) == (7, "")


@linux_only
def test_helper_threads_do_not_depend_on_the_systems_size_of_a_stack():
    code = """
        import ctypes

        system, attributes = ctypes.CDLL(None), ctypes.create_string_buffer(256)
        system.pthread_attr_init(attributes)
        system.pthread_attr_setstacksize(attributes, ctypes.c_size_t(1 << 15))  # musl gives four times that
        print(system.pthread_setattr_default_np(attributes), solver.solve(middle, nodes=200_000).nodes > 0)
    """
    assert output_of(script(code)) == "0 True"
