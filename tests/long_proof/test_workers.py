"""Proofs on executors, and on a real cluster whose workers come and go."""

import json
import multiprocessing
import os
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster
from processes import PATIENCE
from samples import rows

from fishcore import FishcoreError, Position, deal, prove, solve
from fishcore._cli import main
from fishcore._long_proof import leaves, proving, verifying, workers
from fishcore._parallel.dask import DaskExecutor

KNOWN = rows("frontier", 34)[1]
POSITION, MARGIN = Position.parse(KNOWN["position"]), (KNOWN["fish"], KNOWN["floes"])


@pytest.fixture
def store(tmp_path):
    return tmp_path / "run.proof"


def restart_cluster(client):
    """Now and then Dask fails to bring a worker back, so a new one is added."""
    client.restart(wait_for_workers=False)
    client.cluster.scale(len(client.cluster.worker_spec) + 1)


@pytest.fixture
def client():
    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", scheduler_kwargs=no_dashboard) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def kept_tables():
    from fishcore._long_proof import leaves

    return len(leaves._solvers)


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
        pool = workers.workers_of(threads, None, POSITION, 1 << 20)
        for _ in range(7):
            counts.append(len(pool.idle()))
            together = threading.Barrier(min(counts[-1], 8), timeout=PATIENCE)
            monkeypatch.setattr(leaves, "solve_leaf", lambda leaf, together=together: (together.wait(),))
            for job in range(together.parties):
                pool.start(job, 0, leaves.Leaf("", POSITION, 1 << 20, 1, POSITION, None, 1))
            results = []
            while len(results) < together.parties:
                results += pool.collect(bool)
    assert counts[0] == 2 and counts[-1] == 11


def test_dasks_own_executor_outlasts_a_restart(store, client, monkeypatch):
    monkeypatch.setattr(proving, "_REPORT_SECONDS", 0)
    restarts = []

    def restart(progress):
        if progress.leaves_done and not restarts:
            restarts.append(restart_cluster(client))

    found = prove(POSITION, store=store, executor=client.get_executor(), leaf_nodes=10000, progress=restart)
    assert restarts and found.exact and found.margin == MARGIN


def test_an_executor_that_cancels_everything_is_reported(store):
    class Cancelling(Executor):
        def submit(self, *call):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(Exception, match="has cancelled a task"):
        prove(POSITION, store=store, executor=Cancelling())


@pytest.mark.parametrize("on_dask", [False, True])
def test_a_running_leaf_is_cancelled(on_dask, client):
    root = deal(seed=1)
    with ThreadPoolExecutor(1) as threads:
        pool = workers.workers_of(DaskExecutor(client) if on_dask else threads, None, root, 1 << 20)
        pool.start(1, pool.idle()[0], leaves.Leaf(f"endless {on_dask}", root, 1 << 20, 1, root, (0, 0, 0), 10**15))
        try:
            assert pool.collect(bool) == []
            pool.cancel([1])
            end = time.monotonic() + PATIENCE
            while not (results := pool.collect(bool)):
                assert time.monotonic() < end
        finally:
            pool.close(True)
    assert results[0][0] == 1 and results[0][1][:2] == (None, False)


def test_the_command_runs_on_a_scheduler(store, client):
    arguments = ["prove", str(POSITION), "--store", str(store), "--goal", "outcome", "--json"]
    done = CliRunner().invoke(main, [*arguments, "--scheduler", client.scheduler.address], catch_exceptions=False)
    assert json.loads(done.stdout)["outcome"] == "loss"


def test_workers_join_keep_their_tables_die_and_restart(store, client, monkeypatch):
    monkeypatch.setattr(proving, "_REPORT_SECONDS", 0)
    monkeypatch.setattr(workers, "_ROLL_CALL_SECONDS", 0)

    def events():
        client.cluster.scale(2)
        client.wait_for_workers(2, PATIENCE)
        while 0 in client.run(kept_tables).values():  # until the new one has been given a leaf too
            yield
        victim = next(iter(client.nthreads()))
        client.run(os._exit, 1, workers=[victim], on_error="ignore")
        yield from range(5)
        restart_cluster(client)

    script = events()
    found = prove(
        POSITION,
        store=store,
        scheduler=client.scheduler.address,
        leaf_nodes=3000,
        progress=lambda _: next(script, None),
    )
    assert script.gi_frame is None  # all of it happened during the proof
    assert found.exact and found.margin == MARGIN
    verifying.check_tree(verifying.read_proof(store))


class Faulty(Executor):
    """Turns one answer into its opposite."""

    def __init__(self, right_answers):
        self.right_answers = right_answers

    def submit(self, function, *arguments):
        leaf, (worker, (bound, *rest)) = arguments[-1], function(*arguments)
        if bound is not None:
            self.right_answers -= 1
            if self.right_answers == -1:
                bound = leaf.job[0] - (bound >= leaf.job[0])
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
