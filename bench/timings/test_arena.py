"""What the arena adds to a game between players who take no time to think."""

import pytest
from distributed import Client, LocalCluster

from fishcore.arena import play_match

PLAYERS = {"built-in": "random", "function": lambda position: position.legal_moves()[0]}


def measure(benchmark, player, games, **options):
    match = benchmark.pedantic(play_match, ([PLAYERS[player], "random"],), {"games": games, **options}, rounds=3)
    assert len(match.games) == games and not match.players[0].forfeits


@pytest.mark.parametrize("player", PLAYERS)
def test_200_games_on_one_core(benchmark, player):
    measure(benchmark, player, 200, workers=1)


@pytest.mark.parametrize("player", PLAYERS)
def test_20_games_on_one_dask_worker(benchmark, player):
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        measure(benchmark, player, 20, executor=client.get_executor(pure=False))
