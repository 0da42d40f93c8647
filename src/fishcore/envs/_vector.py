"""The compiled batch, in the same build as the core. Its types are in _vector.pyi."""

from importlib import import_module

from fishcore._core import CPU_PATH

_build = import_module(f"fishcore.envs._vector_{CPU_PATH}")
ACTIONS, Batch, observation, rewards = _build.ACTIONS, _build.Batch, _build.observation, _build.rewards
