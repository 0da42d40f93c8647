import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import fishcore
from fishcore._util.cores import usable_cores
from fishcore.arena import play_match

PLAYERS = ["engine:level=2", lambda position, rng: rng.choice(position.legal_moves()), "greedy"]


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


def test_dask_gives_the_local_games_though_a_worker_is_killed(dask_client):
    pids = list(dask_client.run(os.getpid).values())

    def kill_one(match):
        if len(match.games) == 2:
            os.kill(pids[0], signal.SIGKILL)

    match = play_match(PLAYERS, games=12, executor=dask_client.get_executor(), progress=kill_one)
    assert match.games == play_match(PLAYERS, games=12, in_process=True).games
    dask_client.wait_for_workers(2)
    assert pids[0] not in dask_client.run(os.getpid).values()


def test_dask_gives_the_local_tournament(dask_client):
    options = {"round_robin": True, "starts": [fishcore.deal(seed=1, size=(5, 6), penguins=3)]}
    players = ["greedy", "random", "engine:level=easy"]
    there, here = (play_match(players, executor=each, **options) for each in (dask_client.get_executor(), None))
    assert (there.games, there.ratings) == (here.games, here.ratings)


def test_a_crash_on_dask_costs_a_game_and_no_worker(dask_client):
    pids = dask_client.run(os.getpid)
    match = play_match([lambda position: os._exit(1), "random"], games=2, executor=dask_client.get_executor())
    assert match.players[0].forfeits == 2 and dask_client.run(os.getpid) == pids


def test_the_command_takes_a_scheduler(dask_client):
    def finished_tasks(dask_scheduler):
        return dask_scheduler.n_tasks

    before = dask_client.run_on_scheduler(finished_tasks)
    arguments = ["arena", "greedy", "random", "--games", "6", "--json", "--scheduler", dask_client.scheduler.address]
    output = subprocess.run([sys.executable, "-m", "fishcore", *arguments], capture_output=True, check=True).stdout
    assert json.loads(output)["players"] == play_match(["greedy", "random"], games=6).to_dict()["players"]
    assert dask_client.run_on_scheduler(finished_tasks) == before + 6
