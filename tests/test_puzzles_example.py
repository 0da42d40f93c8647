import re
import runpy
import sys
from pathlib import Path

import fishcore


def test_each_puzzle_has_exactly_the_one_winning_move(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["puzzles.py", "--count", "2", "--floes", "16"])
    runpy.run_path(str(Path(__file__).parent.parent / "examples" / "puzzles.py"), run_name="__main__")
    puzzles = re.findall("Position: (.*)\nAnswer: (.*)", capsys.readouterr().out)
    assert len(puzzles) == 2
    for text, answer in puzzles:
        ranked = fishcore.analyze(fishcore.Position.parse(text), time=None)
        assert [str(found.move) for found in ranked if found.margin > (0, 0)] == [answer]
