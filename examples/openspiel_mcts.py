"""Runs OpenSpiel's own tree search and measures it: python examples/openspiel_mcts.py [SIMULATIONS] [GAMES]"""

import sys

import numpy as np
import pyspiel
from measuring import measure
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

import fishcore.envs.openspiel  # registers the game


def main(simulations=50, games=10):
    game, rng = pyspiel.load_game("fishcore"), np.random.RandomState(0)
    bot = MCTSBot(game, 1.0, simulations, RandomRolloutEvaluator(random_state=rng), random_state=rng)

    def mcts(position):
        return fishcore.envs.to_move(bot.step(game.new_initial_state(position)), position)

    measure(mcts, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
