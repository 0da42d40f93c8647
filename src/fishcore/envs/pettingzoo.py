"""The game as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    advice = "the extra fishcore[pettingzoo] is missing: run pip install pettingzoo gymnasium"
    raise ModuleNotFoundError(f"{error}; {advice}", name=error.name) from None

from fishcore._game.deal import Setup, deal
from fishcore._game.position import Position, unfinished
from fishcore._util.checks import checked_seed, one_of
from fishcore.envs import _vector
from fishcore.envs._encoding import NUM_ACTIONS, checked_start, observation_ceiling, to_mask, to_move, to_observation
from fishcore.envs._pixels import pixels_of

__all__ = ["env", "raw_env"]

_RENDER_MODES = ("human", "ansi", "rgb_array")


def env(**options: Any) -> AECEnv:
    """A `raw_env` in the usual wrapper, which refuses calls made out of order."""
    return OrderEnforcingWrapper(raw_env(**options))


class raw_env(AECEnv):  # type: ignore[misc]
    """The options are those of `fishcore.deal`. A player who is stuck stays an agent until the game ends.

    `position` is the game's current Position.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "fishcore_v0",
        "render_modes": list(_RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, *, render_mode: str | None = None, **options: Any) -> None:
        super().__init__()
        self.render_mode = None if render_mode is None else one_of("render_mode", render_mode, _RENDER_MODES)
        self._deal = partial(deal, **Setup(**options)._asdict())
        self._seeds = np.random.default_rng()
        self.position = self._deal(seed=0)
        self.possible_agents = [f"player_{player}" for player in range(self.position.players)]
        ceiling = observation_ceiling(self.position.players)
        self.state_space = spaces.Box(0, ceiling, dtype=np.int16)
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Dict] = {}
        for agent in self.possible_agents:  # each has spaces of its own, since a space holds a generator
            self.action_spaces[agent] = spaces.Discrete(NUM_ACTIONS)
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(0, ceiling, dtype=np.int16),
                action_mask=spaces.Box(0, 1, (NUM_ACTIONS,), np.int8),
            )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start from `deal(seed=seed)`, or from `options["position"]`. Later deals follow from the last seed."""
        if seed is not None:
            self._seeds = np.random.default_rng(checked_seed(seed))
        if options and options.get("position") is not None:
            start = checked_start(unfinished(options["position"], "no episode to start"), len(self.possible_agents))
        else:
            start = self._deal(seed=int(self._seeds.integers(2**63)) if seed is None else seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive_at(start)

    def step(self, action: int | np.integer | None) -> None:
        """An illegal action raises IllegalMoveError and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self._arrive_at(self.position.play(to_move(action, self.position)))  # type: ignore[arg-type]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        player = self.possible_agents.index(one_of("agent", agent, tuple(self.possible_agents)))
        mask = to_mask(self.position) & (player == self.position.turn)
        return {"observation": to_observation(self.position, player=player), "action_mask": mask.astype(np.int8)}

    def state(self) -> NDArray[np.int16]:
        return to_observation(self.position, player=0)

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "rgb_array":
            return pixels_of(self.position)
        if self.render_mode == "ansi":
            return self.position.diagram()
        if self.render_mode == "human":
            print(self.position.diagram(), end="\n\n")
        else:
            logger.warn("render() shows nothing unless the environment is made with a render_mode")
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _arrive_at(self, position: Position) -> None:
        self.position = position
        self.agent_selection = self.possible_agents[position.turn]
        self.terminations = dict.fromkeys(self.agents, position.is_over)
        self.rewards = dict(zip(self.possible_agents, _vector.rewards(position._state), strict=True))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
