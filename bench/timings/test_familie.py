"""How long a parent waits for a simulation of Familie Fisch, and a player for advice."""

import pytest

from fishcore.familie import Game, advise, simulate


@pytest.mark.parametrize("players", [2, 4])
def test_100_000_games_with_going_last_and_the_handicap(benchmark, players):
    found = benchmark.pedantic(simulate, (players,), {"seed": 1}, rounds=3)
    assert sum(found.lengths.values()) == 100_000


def test_advice_in_the_middle_of_a_game(benchmark):
    game = Game(players=4, seed=1)
    for _ in range(20):
        game.play(game.legal_actions()[-1])
    assert len(benchmark(advise, game.view(), seed=1)) == len(game.legal_actions())
