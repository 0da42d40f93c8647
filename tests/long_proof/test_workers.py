"""Proofs on executors, and on a real cluster whose workers come and go."""

import json
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from clusters import with_two_workers
from processes import PATIENCE
from samples import rows

from fishcore import FishcoreError, Position, deal, prove, solve
from fishcore._cli import main
from fishcore._long_proof import leaves, proving, verifying, workers
from fishcore._parallel.dask import DaskExecutor, fitted_to_worker

KNOWN = rows("frontier", 34)[1]
POSITION, MARGIN = Position.parse(KNOWN["position"]), (KNOWN["fish"], KNOWN["floes"])


@pytest.fixture
def store(tmp_path):
    return tmp_path / "run.proof"


def kept_tables():
    from fishcore._long_proof import leaves

    return leaves._solver_for.cache_info().currsize


def leaf_of(position, job=1, worker=0, question=None, budget=1, memory=1 << 20):
    return leaves.Leaf(
        leaves.Run(os.urandom(8).hex(), position, memory, 1, None), job, worker, position, question, budget
    )


def prove_during(events, store, monkeypatch, **options):
    """`events` is a generator, which takes a step at each report and must come to its end."""
    monkeypatch.setattr(proving, "_REPORT_SECONDS", 0)
    monkeypatch.setattr(workers, "_ROLL_CALL_SECONDS", 0)
    found = prove(POSITION, store=store, time=PATIENCE, leaf_nodes=5000, progress=lambda _: next(events, 0), **options)
    assert events.gi_frame is None and found.exact and found.margin == MARGIN
    verifying.check_tree(verifying.read_proof(store))


@pytest.mark.parametrize(
    "make", [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))]
)
def test_an_executor_proves_the_margin_and_stays_open(store, make):
    with make() as executor:
        assert prove(POSITION, store=store, executor=executor, leaf_nodes=3000).margin == MARGIN
        assert executor.submit(abs, -1).result() == 1
    verifying.check_tree(verifying.read_proof(store))


def test_threads_of_an_executor_share_the_search_of_placements(store):
    position = deal(seed=2, size=(4, 5), penguins=2)
    with ThreadPoolExecutor(3) as executor:
        found = prove(position, store=store, executor=executor, threads=2, leaf_nodes=5000)
    assert found.exact and found.margin == solve(position, time=None).margin


def test_an_executor_is_given_more_leaves_as_its_workers_answer(monkeypatch):
    counts = []
    with ThreadPoolExecutor(8) as threads:
        pool = workers.OnExecutor(threads, None)
        for _ in range(7):
            counts.append(len(pool.idle()))
            together = threading.Barrier(min(counts[-1], 8), timeout=PATIENCE)
            monkeypatch.setattr(pool._tasks, "_function", lambda leaf, together=together: (together.wait(),))
            for job in range(together.parties):
                pool.start(leaf_of(POSITION, job))
            results = []
            while len(results) < together.parties:
                results += pool.collect()
    assert counts[0] == 2 and counts[-1] == 11


def test_dasks_own_executor_outlasts_a_restart(store, dask_client, monkeypatch):
    def events():
        yield from range(5)
        dask_client.restart(wait_for_workers=False)
        with_two_workers(dask_client)

    prove_during(events(), store, monkeypatch, executor=dask_client.get_executor())


def test_an_executor_that_cancels_everything_is_reported(store):
    class Cancelling(Executor):
        def submit(self, *call):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(Exception, match="has cancelled a task"):
        prove(POSITION, store=store, executor=Cancelling())


@pytest.mark.parametrize("on_dask", [False, True])
def test_a_running_leaf_is_cancelled(on_dask, dask_client):
    with ThreadPoolExecutor(1) as threads:
        pool = workers.OnDask(DaskExecutor(dask_client), None) if on_dask else workers.OnExecutor(threads, None)
        pool.start(leaf_of(deal(seed=1), 1, pool.idle()[0], (0, 0, 0), 10**15))
        try:
            assert list(pool.collect()) == []
            pool.cancel([1])
            end = time.monotonic() + PATIENCE
            while not (results := list(pool.collect())):
                assert time.monotonic() < end
        finally:
            pool.close(True)
    assert results[0][0] == 1 and results[0][1][:2] == (None, False)


def test_the_command_runs_on_a_scheduler(store, dask_client):
    arguments = ["prove", str(POSITION), "--store", str(store), "--goal", "outcome", "--json"]
    done = CliRunner().invoke(main, [*arguments, "--scheduler", dask_client.scheduler.address], catch_exceptions=False)
    assert json.loads(done.stdout)["outcome"] == "loss"


def test_a_proof_goes_on_after_all_workers_have_died_with_their_leaves(store, dask_client, monkeypatch):
    def events():
        dask_client.run(leaves.forget)
        while 0 in dask_client.run(kept_tables).values():  # until each has been given a leaf
            yield
        pids = dask_client.run(os.getpid).values()
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield from range(5)  # in which each is given another
        for pid in pids:
            os.kill(pid, signal.SIGKILL)

    prove_during(events(), store, monkeypatch, scheduler=dask_client.scheduler.address)


def test_a_worker_that_is_paused_gives_up_its_tables_and_goes_on(store, dask_client, monkeypatch):
    def let_tables_seem_large(dask_worker):
        from fishcore._long_proof import leaves

        def memory():
            if leaves._solver_for.cache_info().currsize:
                seen.append(True)
                return dask_worker.memory_manager.memory_limit * 0.9
            if seen:
                del dask_worker.monitor.get_process_memory
            return 0

        seen, dask_worker.monitor.get_process_memory = [], memory

    def is_as_before(dask_worker):
        return "get_process_memory" not in vars(dask_worker.monitor)

    def events():
        dask_client.run(leaves.forget)
        dask_client.run(let_tables_seem_large)
        while not all(dask_client.run(is_as_before).values()):
            yield

    prove_during(events(), store, monkeypatch, scheduler=dask_client.scheduler.address)


def test_tables_are_fitted_to_a_workers_limit(dask_client):
    def sizes_made(leaf):
        from unittest import mock

        from fishcore._long_proof import leaves

        with mock.patch.object(leaves._core, "LeafSolver", wraps=leaves._core.LeafSolver) as made:
            leaves.solve_leaf(leaf)
        return made.call_args.args[1] >> 20, leaves._solver_for.cache_info().currsize

    worker = [next(iter(dask_client.nthreads()))]
    small, large = (
        dask_client.submit(sizes_made, leaf_of(POSITION, memory=mib << 20), workers=worker).result()
        for mib in (3, 8192)
    )
    assert small == (3, 1) and 400 < large[0] < 0.8 * 1024 - 200 and large[1] == 1  # the first tables are gone
    assert fitted_to_worker(1 << 40, for_each_thread=False) == 1 << 40


class Faulty(Executor):
    """Turns one answer into its opposite."""

    def __init__(self, right_answers):
        self.right_answers = right_answers

    def submit(self, function, *arguments):
        leaf, (worker, (bound, *rest)) = arguments[-1], function(*arguments)
        if bound is not None:
            self.right_answers -= 1
            if self.right_answers == -1:
                bound = leaf.question[0] - (bound >= leaf.question[0])
        future = Future()
        future.set_result((worker, (bound, *rest)))
        return future


def test_answers_that_contradict_each_other_leave_a_store_that_opens(tmp_path):
    position, noticed = Position.parse(rows("frontier", 26)[0]["position"]), 0
    for right_answers in range(12):
        store = tmp_path / str(right_answers)
        try:
            prove(position, store=store, executor=Faulty(right_answers), memory=8)
        except FishcoreError as error:
            assert "has given a wrong answer" in str(error)
            noticed += 1
        verifying.check_tree(verifying.read_proof(store))
    assert noticed
