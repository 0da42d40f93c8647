"""Saves positions with the proven value of every move. Usage: python training_data.py FILE.npz [POSITIONS] [FLOES]"""

import sys

import numpy as np

import fishcore
from fishcore import envs

given = list(map(int, sys.argv[2:]))
count, floes = given + [100, 24][len(given) :]


def values_of(position: fishcore.Position) -> np.ndarray:
    """The mover's margin in fish after each action, and NaN for those that are illegal."""
    values = np.full(envs.NUM_ACTIONS, np.nan, np.float32)
    for found in fishcore.analyze(position, time=None):
        values[envs.to_action(found.line[0])] = found.margin.fish
    return values


positions = [fishcore.sample(floes=floes, seed=seed) for seed in range(count)]
images = [envs.symmetries(position, values_of(position)) for position in positions]
observations, values = map(np.concatenate, zip(*images, strict=True))
np.savez_compressed(sys.argv[1], observations=observations, values=values)

# A check: the last row is an image that was never solved, and solving it must give its labels.
np.testing.assert_array_equal(values_of(envs.to_position(observations[-1])), values[-1])
print(f"Saved {len(values)} rows from {count} positions.")
