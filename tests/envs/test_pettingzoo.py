import copy
import pickle
from functools import partial

import numpy as np
import pytest
from pettingzoo import test as conformance
from samples import board, rows

import fishcore
from fishcore.envs import to_action, to_observation, to_position
from fishcore.envs.pettingzoo import env, raw_env


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # as it is once the game is over
@pytest.mark.parametrize("make", [env, raw_env])
@pytest.mark.parametrize("options", [{"players": 2}, {"players": 3}, {"players": 4}, {"rules": "sc2023"}])
def test_pettingzoo_accepts_it(make, options):
    conformance.api_test(make(**options))
    conformance.seed_test(partial(make, **options))


def test_recorded_games_pay_their_winners_and_keep_every_agent_to_the_end():
    for game in rows("games"):
        start = fishcore.Position.parse(game["positions"][0])
        table, moves, paid = env(players=start.players), list(game["moves"]), {}
        table.reset(options={"position": start})
        for agent in table.agent_iter():
            seen, reward, terminated, truncated, _ = table.last()
            assert to_position(seen["observation"]) == table.position and terminated == (not moves) and not truncated
            if moves:
                assert len(table.agents) == start.players and agent == f"player_{table.position.turn}"
                assert [other for other in table.agents if table.observe(other)["action_mask"].any()] == [agent]
            paid[agent] = paid.get(agent, 0) + reward
            table.step(to_action(moves.pop(0)) if moves else None)
        best = sorted(agent for agent in paid if paid[agent] == max(paid.values()))
        assert best == [f"player_{winner}" for winner in game["winners"]] and sum(paid.values()) == pytest.approx(0)


def test_a_seed_gives_the_board_of_deal_and_decides_the_next():
    table, twin = env(players=3, first_row=7), env(players=3, first_row=7)
    for each in (table, twin):
        each.reset(seed=7)
        assert each.position == fishcore.deal(seed=7, players=3, first_row=7)
        each.reset()
    assert table.position == twin.position != fishcore.deal(seed=7, players=3, first_row=7)
    assert np.array_equal(table.state(), to_observation(table.position)) and table.state() in table.state_space


def test_it_can_be_copied_in_mid_game():
    table = raw_env()
    table.reset(seed=1)
    table.step(np.array(to_action(table.position.legal_moves()[0])))
    for twin in (copy.deepcopy(table), pickle.loads(pickle.dumps(table))):
        assert (twin.position, twin.agent_selection) == (table.position, "player_1")


def test_bad_input_changes_nothing():
    table = env()
    table.reset(seed=1)
    for call, cause in [
        (lambda: table.step(0), "A cannot slide east to a1"),
        (lambda: table.step(None), "action must be a number"),
        (lambda: table.observe("player_2"), "agent must be"),
        (lambda: table.reset(options={"position": fishcore.deal(players=3)}), "3 players"),
        (lambda: table.reset(options={"position": board()}), "over"),
        (lambda: env(render_mode="film"), "render_mode"),
    ]:
        with pytest.raises(fishcore.FishcoreError, match=cause):
            call()
    assert table.position == fishcore.deal(seed=1)


def test_it_renders(capsys):
    conformance.render_test(env)
    assert "a   b" in " ".join(capsys.readouterr().out.splitlines())
    table = env(render_mode="ansi")
    table.reset(seed=1)
    assert table.render() == fishcore.deal(seed=1).diagram()


def test_the_picture_tells_everything_on_a_cell_apart():
    table, pictures = env(players=4, render_mode="rgb_array"), set()
    for cell in [".", "1", "2", "3", "4", "A1", "B1", "C1", "D1"]:
        table.reset(options={"position": board(cell + "1", fields="place=1,0,0,0")})
        pictures.add(table.render().tobytes())
    assert len(pictures) == 9


def test_a_small_board_keeps_the_spaces_and_shrinks_the_picture():
    table = env(size=(4, 5), penguins=2, holes=2, render_mode="rgb_array")
    table.reset(seed=3)
    assert table.position == fishcore.deal(seed=3, size=(4, 5), penguins=2, holes=2)
    assert table.observation_space("player_0") == env().observation_space("player_0")
    assert table.observe("player_0")["observation"].shape == (16, 8, 8) and table.render().shape == (274, 360, 3)


def test_step_takes_an_array_of_one_action():
    table = env()
    table.reset(seed=3)
    for shape in (), (1,), (1, 1):
        table.step(table.last()[0]["action_mask"].argmax().reshape(shape))
    assert table.position.in_hand == (2, 3)
    with pytest.raises(fishcore.ArgumentError, match="action must be a number"):
        table.step(table.last()[0]["action_mask"].nonzero()[0][:2])


def test_the_environment_takes_a_mix_of_fish():
    table = env(mix=(20, 28, 12))
    table.reset(seed=2)
    assert table.position == fishcore.deal(seed=2, mix=(20, 28, 12))
