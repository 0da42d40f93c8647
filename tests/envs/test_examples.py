import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fishcore
from fishcore import envs

EXAMPLES = Path(__file__).parents[2] / "examples"
UTF8 = os.environ | {"PYTHONUTF8": "1"}


@pytest.mark.parametrize(
    ("name", "arguments"), [("pettingzoo_reinforce", ["50", "10"]), ("openspiel_mcts", ["4", "2"])]
)
def test_an_example_measures_its_agent(name, arguments):
    done = subprocess.run([sys.executable, EXAMPLES / f"{name}.py", *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(player in done.stdout for player in (name.split("_")[1], "random", "greedy"))
    assert int(re.search(rf"best move in (\d+) of {arguments[1]} ", done.stdout)[1]) > 0
    assert re.search(r"costs \d\.\d\d fish", done.stdout)


def output_of(name, *arguments):
    command = [sys.executable, EXAMPLES / f"{name}.py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8", env=UTF8).stdout


def test_training_data_has_the_proven_value_of_every_move(tmp_path):
    assert output_of("training_data", tmp_path / "data.npz", 2, 14) == "Saved 8 rows from 2 positions.\n"
    with np.load(tmp_path / "data.npz") as data:
        for observation, values in zip(data["observations"], data["values"], strict=True):
            position = envs.to_position(observation)
            assert np.array_equal(~np.isnan(values), envs.to_mask(position))
            assert np.nanmax(values) == fishcore.solve(position).margin.fish


@pytest.mark.parametrize("players", [2, 3])
def test_a_fair_deal_is_printed_as_a_board_that_can_be_read(players):
    printed = output_of("fair_deal", players, 6, 2000)
    assert fishcore.Position.parse(printed) in [fishcore.deal(seed=seed, players=players) for seed in range(6)]
    assert re.search(r"\d ± \d+\.\d fish", printed)
