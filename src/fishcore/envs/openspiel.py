"""Importing this registers the OpenSpiel game "fishcore". It needs the extra `openspiel`."""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import pyspiel
except ModuleNotFoundError as error:
    advice = "the extra fishcore[openspiel] is missing: run pip install open_spiel"
    raise ModuleNotFoundError(f"{error}; {advice}", name=error.name) from None

from fishcore._game.deal import Setup, deal
from fishcore._game.layout import checked_size, size_text
from fishcore._game.position import Position
from fishcore._util.checks import checked_seed
from fishcore._util.errors import ArgumentError, IllegalMoveError, quoted
from fishcore._util.migrations import restore_pickled_names
from fishcore.envs import _encoding, _vector

__all__ = ["Game", "State"]

# OpenSpiel's parameters have one type each, and its integers have 32 bits. So "" and 0 stand for None, and a larger
# seed is text.
_DEAL: dict[str, Any] = {"players": 2, "seed": 0, "even": False, "first_row": 8, "rules": "classic", "holes": 0}
_OPTIONAL = {"size": "", "penguins": 0, "mix": "", "long_seed": "", "position": ""}
_LARGEST_INT = 2**31 - 1
# A game must survive as its string, "fishcore(name=value,...)", so a position's text is kept without = and commas.
_ESCAPE, _UNESCAPE = str.maketrans("=,", ":+"), str.maketrans(":+", "=,")

_TYPE = pyspiel.GameType(
    short_name="fishcore",
    long_name="Hey, That's My Fish!",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEAL | _OPTIONAL,
)


class Game(pyspiel.Game):  # type: ignore[misc]
    """One board: the parameters are the options of `fishcore.deal`, or else `position`, a position's text."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        options = _DEAL | (params or {})
        if text := options.get("position"):
            start = Position.parse(text.translate(_UNESCAPE) if "turn:" in text else text)
            options |= {"players": start.players, "rules": start.rules, "position": str(start).translate(_ESCAPE)}
        else:
            options = _as_parameters(options, seed := _seed_in(options))
            given: dict[str, Any] = options | {"seed": seed, "penguins": options.get("penguins") or None}
            start = deal(**{name: value for name, value in given.items() if name != "long_seed"})
        info = pyspiel.GameInfo(
            num_distinct_actions=_encoding.NUM_ACTIONS,
            max_chance_outcomes=0,
            num_players=start.players,
            min_utility=-1 / (start.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=64,  # each move lands on a floe that nobody has stood on
        )
        super().__init__(_TYPE, info, options)
        self._start = start

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.get_parameters(),)

    def new_initial_state(self, position: Position | str | None = None) -> State:
        """The game's start, or any other position with as many players."""
        return State(self, self._start if position is None else _encoding.checked_start(position, self.num_players()))

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Any:
        if isinstance(iig_obs_type, dict):  # OpenSpiel leaves out the type when it has none
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ArgumentError(f"an observer takes no parameters, but was given {params}")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self.num_players())
        return _InformationState(iig_obs_type.public_info)


def _seed_in(options: dict[str, Any]) -> int:
    if (text := options.get("long_seed")) and options["seed"]:
        raise ArgumentError("give seed or long_seed, not both")
    try:
        seed = int(str(text), 0) if text else options["seed"]
    except ValueError:
        raise ArgumentError(f"long_seed must be a whole number as text, not {quoted(text)}") from None
    return checked_seed(seed)


def _as_parameters(options: dict[str, Any], seed: int) -> dict[str, Any]:
    """The options in forms that OpenSpiel can hold, and can read back from the game's string."""
    options = options | (
        {"seed": 0, "long_seed": hex(seed)} if seed > _LARGEST_INT else {"seed": seed, "long_seed": ""}
    )
    if (size := options.get("size")) is not None and (not isinstance(size, str) or size):
        options["size"] = size_text(checked_size(size))
    if options.get("mix"):  # a game's string sets its parameters apart by commas
        options["mix"] = "/".join(map(str, Setup(mix=options["mix"]).checked().mix))
    return {name: value for name, value in options.items() if value not in (None, "")}


class State(pyspiel.State):  # type: ignore[misc]
    """Get one from `Game.new_initial_state`. `str` gives the position's text."""

    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game)
        self._now = position

    @property
    def position(self) -> Position:
        return self._now

    def current_player(self) -> Any:
        return pyspiel.PlayerId.TERMINAL if self.position.is_over else self.position.turn

    def is_terminal(self) -> bool:
        return self.position.is_over

    def returns(self) -> list[float]:
        return _vector.rewards(self.position._state)

    def __str__(self) -> str:
        return str(self.position)

    def _legal_actions(self, player: int) -> list[int]:
        return _encoding.legal_actions(self.position)

    def _apply_action(self, action: int) -> None:
        self._now = self.position.play(_encoding.to_move(action, self.position))

    def _action_to_string(self, player: int, action: int) -> str:
        try:
            return str(_encoding.to_move(action, self.position))
        except IllegalMoveError:  # OpenSpiel also asks after the move is played
            return _encoding.action_text(action)


class _Observer:
    def __init__(self, players: int) -> None:
        self._planes = np.zeros_like(_encoding.observation_ceiling(players), np.float32)
        self.tensor = self._planes.reshape(-1)
        self.dict = {"observation": self._planes}

    def set_from(self, state: State, player: int) -> None:
        self._planes[:] = _encoding.to_observation(state.position, player=player)

    def string_from(self, state: State, player: int) -> str:
        return str(state)


class _InformationState:
    """The moves alone would be the same on different boards, so the position goes with them."""

    def __init__(self, public: bool) -> None:
        self._public = public
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: State, player: int) -> None:
        """It has only a string."""

    def string_from(self, state: State, player: int) -> str:
        return f"{state}\n{state.history_str()}" if self._public else ""  # nothing is private


pyspiel.register_game(_TYPE, Game)
restore_pickled_names(__name__)
