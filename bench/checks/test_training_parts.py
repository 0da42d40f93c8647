"""A tiny round of every part of the training. It takes a few minutes."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from training import evolution
from training.bundles import unpacked
from training.folder import SHIPPED
from training.parts import PARTS
from training.programs import output_of


def test_every_part_makes_data_fits_and_holds_its_gate(tmp_path):
    parts = ["two", "more", "coalition", "confidence", "value", "ordering", "tuning", "paranoid", "sizes"]
    command = [sys.executable, "-m", "training", tmp_path, *parts, "--rounds", "1", "--scale", "0.002"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert sorted(gate.parts[-3] for gate in tmp_path.glob("*/*/gate.json")) == sorted(parts)


def test_tuning_follows_the_quicker_of_each_pair(monkeypatch):
    """The clock is replaced by one that goes by the attacker's cost alone."""
    rows = [
        np.frombuffer(output_of(["trainer", *source.command.split(), 1, source.games // 8], {}), source.row)
        for source in PARTS["tuning"].sources
    ]

    def bias_of(arrays):
        return arrays["small.attacker.biases"][2] / 2**17

    def log_times(words, bundles):
        return np.full(words[-1], abs(bias_of(unpacked(bundles["proof"])) - bias_of(start) - 1)).tobytes()

    start = unpacked(SHIPPED["proof"].read_bytes())
    monkeypatch.setattr(evolution, "output_of", log_times)
    with ThreadPoolExecutor(1) as executor:
        tuned, losses = evolution.evolve(start, rows, executor, 30, 0)
    assert losses["log time"] == (1, pytest.approx(0, abs=0.2))
    assert bias_of(tuned) == pytest.approx(bias_of(start) + 1, abs=0.2)
