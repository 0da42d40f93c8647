"""The game as arrays, for learners. The adapters are `fishcore.envs.pettingzoo` and `fishcore.envs.openspiel`."""

from fishcore._util import pickling as _pickling
from fishcore.envs._batch import Batch
from fishcore.envs._encoding import NUM_ACTIONS, symmetries, to_action, to_mask, to_move, to_observation, to_position

__all__ = ["NUM_ACTIONS", "Batch", "symmetries", "to_action", "to_mask", "to_move", "to_observation", "to_position"]

_pickling.publish(__name__, *map(globals().get, __all__))
