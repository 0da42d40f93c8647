"""Trains a linear policy by self-play and measures it: python examples/pettingzoo_reinforce.py [EPISODES] [GAMES]"""

import sys

import numpy as np
from measuring import measure

from fishcore.envs import to_mask, to_move, to_observation
from fishcore.envs.pettingzoo import env

ROW, COLUMN = np.divmod(np.arange(64), 8)
ACROSS = COLUMN + ROW % 2 / 2
TOUCHING = np.isclose(np.hypot(ACROSS[:, None] - ACROSS, (ROW[:, None] - ROW) * 0.75**0.5), 1).astype(float)
PLANES = [0, 1, 2, 6, 11]  # one, two and three fish; our penguins; theirs


def features(observation, actions):
    """For each action, what lies on its target and what lies around it."""
    cells = observation[PLANES].reshape(len(PLANES), 64).T
    return np.hstack([cells, TOUCHING @ cells])[actions % 64]


def train(episodes):
    weights, rng, table = np.zeros(2 * len(PLANES)), np.random.default_rng(0), env()
    for episode in range(episodes):
        table.reset(seed=10**6 + episode)  # not the boards that it is measured on
        gradients = dict.fromkeys(table.agents, 0)
        for agent in table.agent_iter():
            seen, reward, terminated, _, _ = table.last()
            if terminated:
                weights += 0.01 * reward * gradients[agent]
                table.step(None)
                continue
            actions = np.flatnonzero(seen["action_mask"])
            options = features(seen["observation"], actions)
            odds = np.exp(options @ weights)
            chances = odds / odds.sum()
            choice = rng.choice(len(actions), p=chances)
            gradients[agent] += options[choice] - chances @ options
            table.step(actions[choice])
    return weights


def main(episodes=1000, games=200):
    weights = train(episodes)

    def reinforce(position):
        actions = np.flatnonzero(to_mask(position))
        return to_move(actions[np.argmax(features(to_observation(position), actions) @ weights)], position)

    measure(reinforce, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
