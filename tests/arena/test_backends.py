import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import fishcore
from fishcore._util.cores import usable_cores
from fishcore.arena import play_match

PLAYERS = ["engine:level=2", lambda position, rng: rng.choice(position.legal_moves()), "greedy"]


@pytest.fixture(scope="module")
def cluster():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_game_is_played_on_every_core_at_once(tmp_path):
    cores = min(usable_cores(), 4)

    def wait_for_the_others(position):
        (tmp_path / str(os.getpid())).touch()
        while len(list(tmp_path.iterdir())) < cores:
            time.sleep(0.01)
        return position.legal_moves()[0]

    match = play_match([wait_for_the_others, "random"], games=cores, rotate=False, timeout=30)
    assert match.players[0].forfeits == 0


@pytest.mark.parametrize(
    "make", [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))]
)
def test_an_executor_gives_the_local_games_and_stays_open(make):
    with make() as executor:
        assert play_match(PLAYERS, games=3, executor=executor).games == play_match(PLAYERS, games=3).games
        assert executor.submit(abs, -1).result() == 1


def test_dask_gives_the_local_games_though_a_worker_is_killed(cluster):
    pids = list(cluster.run(os.getpid).values())

    def kill_one(match):
        if len(match.games) == 2:
            os.kill(pids[0], signal.SIGKILL)

    match = play_match(PLAYERS, games=12, executor=cluster.get_executor(), progress=kill_one)
    assert match.games == play_match(PLAYERS, games=12, in_process=True).games
    cluster.wait_for_workers(2)
    assert pids[0] not in cluster.run(os.getpid).values()


def test_dask_gives_the_local_tournament(cluster):
    options = {"round_robin": True, "starts": [fishcore.deal(seed=1, size=(5, 6), penguins=3)]}
    players = ["greedy", "random", "engine:level=easy"]
    there, here = (play_match(players, executor=each, **options) for each in (cluster.get_executor(), None))
    assert (there.games, there.ratings) == (here.games, here.ratings)


def test_a_crash_on_dask_costs_a_game_and_no_worker(cluster):
    pids = cluster.run(os.getpid)
    match = play_match([lambda position: os._exit(1), "random"], games=2, executor=cluster.get_executor())
    assert match.players[0].forfeits == 2 and cluster.run(os.getpid) == pids


def test_the_command_takes_a_scheduler(cluster):
    def finished_tasks(dask_scheduler):
        return dask_scheduler.n_tasks

    before = cluster.run_on_scheduler(finished_tasks)
    arguments = ["arena", "greedy", "random", "--games", "6", "--json", "--scheduler", cluster.scheduler.address]
    output = subprocess.run([sys.executable, "-m", "fishcore", *arguments], capture_output=True, check=True).stdout
    assert json.loads(output)["players"] == play_match(["greedy", "random"], games=6).to_dict()["players"]
    assert cluster.run_on_scheduler(finished_tasks) == before + 6
