import itertools
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest
from processes import output_of
from samples import WAITING, rows

import fishcore
from fishcore import solve_many
from fishcore._parallel import many
from fishcore._util.cores import usable_cores

KNOWN = rows("exact")[::4]
POSITIONS = [fishcore.Position.parse(row["position"]) for row in KNOWN]


def timeless(solutions):
    return [replace(solution, seconds=0) for solution in solutions]


def test_it_gives_the_known_values_in_order():
    solutions = list(solve_many((row["position"] for row in KNOWN), time=None))
    assert [(s.position, s.exact, *s.margin) for s in solutions] == [
        (position, True, row["fish"], row["floes"]) for position, row in zip(POSITIONS, KNOWN, strict=True)
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"depth": 2},
        {"nodes": 300, "player": 1},
        {"time": None, "goal": "outcome"},
        {"nodes": 50, "player": "B", "coalition": False},
    ],
)
def test_each_answer_is_that_of_solve_alone(options):
    expected = [fishcore.solve(position, threads=1, **options) for position in POSITIONS]
    assert timeless(solve_many(POSITIONS, **options)) == timeless(expected)


@pytest.mark.parametrize(
    "make", [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))]
)
def test_an_executor_gives_the_local_answers_and_stays_open(make):
    with make() as executor:
        assert timeless(solve_many(POSITIONS, depth=2, executor=executor)) == timeless(solve_many(POSITIONS, depth=2))
        assert executor.submit(abs, -1).result() == 1


def test_a_position_is_solved_on_every_core_at_once(monkeypatch):
    everyone = threading.Barrier(usable_cores(), timeout=60)
    monkeypatch.setattr(many, "solve", lambda position, **options: everyone.wait())
    assert sorted(solve_many([WAITING] * usable_cores())) == list(range(usable_cores()))


def test_the_threads_of_a_dask_worker_share_its_memory(dask_client):
    def memory_taken(threads, memory):
        from unittest import mock

        from distributed import get_worker

        from fishcore._parallel import many

        with mock.patch.object(get_worker().state, "nthreads", threads), mock.patch.object(many, "solve") as solve:
            many._solve(None, memory)
        return solve.call_args.kwargs["memory"]

    small, one, four = (dask_client.submit(memory_taken, *case).result() for case in [(4, 3), (1, 8192), (4, 8192)])
    assert small == 3 and 400 < one < 0.8 * 1024 - 200 and four == one // 4


def test_an_endless_source_is_read_as_needed():
    read = itertools.count()
    solutions = solve_many((WAITING for _ in read), depth=1, workers=2)
    assert len(list(itertools.islice(solutions, 10))) == 10 and next(read) < 1200


@pytest.mark.parametrize(("bad", "cause"), [("ice", ""), (7, "must be a Position"), (WAITING, "from 0 to 1")])
def test_a_bad_position_raises_in_its_turn(bad, cause):
    good = fishcore.deal(players=3)
    solutions = solve_many([good, bad, good], depth=1, player=2)
    assert next(solutions).position == good
    with pytest.raises(fishcore.FishcoreError, match=rf"positions\[1\]: .*{cause}"):
        next(solutions)


@pytest.mark.parametrize(
    "options",
    [{"time": -1}, {"memory": 0}, {"goal": "all"}, {"workers": 0}, {"player": 4}, {"threads": 0}, {"executor": "dask"}],
)
def test_a_bad_option_is_refused_at_the_call(options):
    with pytest.raises(fishcore.FishcoreError, match=next(iter(options))):
        solve_many([], **options)


@pytest.mark.parametrize("positions", [WAITING, POSITIONS[0], None])
def test_one_position_is_not_many(positions):
    with pytest.raises(fishcore.FishcoreError, match="a list of positions"):
        solve_many(positions)


@pytest.mark.parametrize(("ending", "threads_left"), [("solutions.close()", False), ("pass", True)])
def test_endless_searches_stop_when_the_iterator_is_closed_or_python_ends(ending, threads_left):
    code = f"""
        import sys, threading, fishcore
        solutions = fishcore.solve_many([sys.argv[1], *[fishcore.deal()] * 9], time=None, workers=2)
        next(solutions)
        {ending}
        print(threading.active_count() > 1)
    """
    assert output_of(code, WAITING) == str(threads_left)
