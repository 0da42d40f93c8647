"""A tiny round of every part of the training. It takes a few minutes."""

import subprocess
import sys
from pathlib import Path


def test_every_part_makes_data_fits_and_holds_its_gate(tmp_path):
    parts = ["two", "more", "coalition", "confidence", "value", "ordering", "tuning", "paranoid", "sizes"]
    command = [sys.executable, "-m", "training", tmp_path, *parts, "--rounds", "1", "--scale", "0.002"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert sorted(gate.parts[-3] for gate in tmp_path.glob("*/*/gate.json")) == sorted(parts)
