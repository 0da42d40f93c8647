import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "arguments"), [("pettingzoo_reinforce", ["50", "10"]), ("openspiel_mcts", ["4", "2"])]
)
def test_an_example_measures_its_agent(name, arguments):
    done = subprocess.run([sys.executable, EXAMPLES / f"{name}.py", *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(player in done.stdout for player in (name.split("_")[1], "random", "greedy"))
    assert int(re.search(rf"best move in (\d+) of {arguments[1]} ", done.stdout)[1]) > 0
    assert re.search(r"costs \d\.\d\d fish", done.stdout)
