import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import minimax
from open_spiel.python.observation import make_observation
from processes import output_of
from samples import WAITING, random_text, rows

import fishcore
import fishcore.envs.openspiel
from fishcore.envs import to_action, to_observation, to_position


@pytest.mark.parametrize(
    "parameters",
    [{"players": 2}, {"players": 3, "seed": 5}, {"players": 4}, {"rules": "sc2023"}, {"position": WAITING}],
)
def test_openspiel_accepts_it(parameters):
    pyspiel.random_sim_test(pyspiel.load_game("fishcore", parameters), num_sims=3, serialize=True, verbose=False)


def test_its_alpha_beta_finds_the_winner_that_solve_does():
    game, outcomes = pyspiel.load_game("fishcore"), set()
    for seed in range(90):
        position = fishcore.Position.parse(random_text(seed, 6, 2, ("classic", "sc2023")[seed % 2], seed % 3 == 0))
        if not position.is_over:
            outcome = fishcore.solve(position, time=None).outcome
            state, expected = game.new_initial_state(position), {"win": 1, "draw": 0, "loss": -1}[outcome]
            assert minimax.alpha_beta_search(game, state)[0] == expected, position
            outcomes.add(outcome)
    assert outcomes == {"win", "draw", "loss"}


def test_recorded_games_give_their_choices_and_winners():
    for record in rows("games"):
        state = pyspiel.load_game("fishcore", {"position": record["positions"][0]}).new_initial_state()
        for move, choices in zip(record["moves"], record["choices"], strict=False):
            assert len(state.legal_actions()) == choices and not any(state.returns())
            assert state.string_to_action(move) == to_action(move)
            state.apply_action(to_action(move))
        best = np.flatnonzero(np.array(state.returns()) == max(state.returns()))
        assert state.is_terminal() and best.tolist() == record["winners"]


def test_a_seed_gives_the_board_of_deal():
    state = pyspiel.load_game("fishcore(players=3,seed=7,first_row=7)").new_initial_state()
    assert state.position == fishcore.deal(players=3, seed=7, first_row=7)


def test_observations_have_the_common_layout():
    game = pyspiel.load_game("fishcore", {"position": WAITING})
    state, observation = game.new_initial_state(), make_observation(game)
    observation.set_from(state, 1)
    assert game.observation_tensor_shape() == [16, 8, 8] and state.observation_string(0) == WAITING
    assert np.array_equal(observation.dict["observation"], to_observation(state.position, player=1))
    assert to_position(state.observation_tensor(1)) == state.position
    assert to_position(rl_environment.Environment(game).reset().observations["info_state"][0]) == state.position


def test_games_and_states_survive_cloning_and_pickling():
    game = pyspiel.load_game("fishcore", {"position": WAITING})
    assert str(pickle.loads(pickle.dumps(game)).new_initial_state()) == WAITING
    assert str(pyspiel.load_game(str(game)).new_initial_state()) == WAITING
    for state in (game.new_initial_state(), pyspiel.load_game("fishcore").new_initial_state(WAITING)):
        state.apply_action(state.legal_actions()[-1])
        for twin in (state.clone(), pickle.loads(pickle.dumps(state))):
            assert (twin.position, twin.history()) == (state.position, state.history())
            twin.apply_action(twin.legal_actions()[0])
            assert twin.position != state.position


def test_a_state_unpickles_in_a_new_process():
    state = pyspiel.load_game("fishcore(players=3)").new_initial_state()
    state.apply_action(state.legal_actions()[0])
    code = "import pickle, sys; print(pickle.loads(bytes.fromhex(sys.argv[1])))"
    assert output_of(code, pickle.dumps(state).hex()) == str(state)


def test_bad_input_names_its_cause():
    game = pyspiel.load_game("fishcore")
    for call, cause in [
        (lambda: pyspiel.load_game("fishcore(players=5)"), "players"),
        (lambda: game.new_initial_state(fishcore.deal(players=3)), "3 players"),
        (lambda: game.new_initial_state().apply_action(0), "A cannot slide east to a1"),
    ]:
        with pytest.raises(fishcore.FishcoreError, match=cause):
            call()


def test_different_boards_have_different_information_states():
    states = [pyspiel.load_game("fishcore", {"seed": seed}).new_initial_state() for seed in range(8)]
    shared = set.intersection(*(set(state.legal_actions()) for state in states[:2])).pop()
    states += [state.child(shared) for state in states[:2]]
    assert len({state.information_state_string(0) for state in states}) == len(states)
    assert states[-1].information_state_string(1).endswith(f"\n{shared}")


@pytest.mark.parametrize("seed", [5, 2**31, 2**64 - 1])
def test_every_seed_and_size_has_a_game(seed):
    start = fishcore.deal(seed=seed, size=(4, 5), penguins=2, holes=1)
    options = {"size": "4x5", "penguins": 2, "holes": 1}
    for game in (
        pyspiel.load_game("fishcore", options | {"long_seed": str(seed)}),
        fishcore.envs.openspiel.Game(options | {"seed": seed, "size": (4, 5)}),
    ):
        for twin in game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)):
            assert str(twin.new_initial_state()) == str(start)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_the_game_takes_a_mix_of_fish():
    game = pyspiel.load_game(str(fishcore.envs.openspiel.Game({"mix": (20, 28, 12), "seed": 2})))
    assert game.new_initial_state().position == fishcore.deal(seed=2, mix=(20, 28, 12))
