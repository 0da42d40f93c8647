"""Regenerates the weights in src/cpp/nn/weights: `python training/train.py`.

Each round builds the engine with the weights so far, lets it make data, and fits the next weights to that data.
"""

import argparse
import subprocess
from pathlib import Path

import numpy as np
import torch
from fitting import COST_ROW, GAME_ROW, HAND, fit_evaluation, fit_ordering

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "src/cpp/nn/weights"
BUILD = ROOT / "build/training"
SHARDS = 2
NAMES = {"two": "two_player", "more": "multiplayer"}

# Games, nodes for each move, and steps of fitting.
ROUNDS = {
    "two": [(1500, 0, 1000), (3000, 0, 2000), (6000, 200, 4000), (12_000, 600, 10_000), (30_000, 1500, 30_000)],
    "more": [(2000, 0, 800), (5000, 0, 1500), (12_000, 0, 3000), (25_000, 0, 6000), (50_000, 0, 15_000)],
    "ordering": [(7000, 6000, 16_000)],
}


def generate(program: str, kind: str, first_seed: int, games: int, nodes: int, row: np.dtype) -> np.ndarray:
    subprocess.run(
        ["cmake", "--build", BUILD, "-j", str(SHARDS), "--target", program], check=True, stdout=subprocess.DEVNULL
    )
    files = [BUILD / f"{program}-{kind}-{first_seed + shard}.rows" for shard in range(SHARDS)]
    runs = []
    for shard, file in enumerate(files):
        with file.open("wb") as out:
            words = [kind, first_seed + shard, games // SHARDS, nodes]
            runs.append(subprocess.Popen([BUILD / "training" / program, *map(str, words)], stdout=out))
    if any(run.wait() for run in runs):
        raise SystemExit(f"{program} failed")
    return np.concatenate([np.fromfile(file, row) for file in files])


def save(name: str, numbers: str) -> None:
    (WEIGHTS / f"{name}.inc").write_text(f"// Written by training/train.py.\n{numbers}\n")


def train_evaluations(kind: str) -> None:
    networks = dict.fromkeys(["sliding", "placing"])
    for phase in networks:
        save(f"{NAMES[kind]}_{phase}", "{}, {}, {}")
    previous = np.empty(0, GAME_ROW)
    for number, (games, nodes, steps) in enumerate(ROUNDS[kind]):
        fresh = generate("self_play", kind, SHARDS * number, games, nodes, GAME_ROW)
        rows, previous = np.concatenate([previous, fresh]), fresh if number >= 2 else previous
        placing = rows["overall"][..., HAND].any(axis=1)
        for phase, chosen, share in ("sliding", ~placing, 1), ("placing", placing, 0.2):
            seats = 2 if kind == "two" else 4
            networks[phase], loss = fit_evaluation(networks[phase], rows[chosen], seats, int(steps * share))
            save(f"{NAMES[kind]}_{phase}", networks[phase].export())
            print(f"{kind} {phase}, round {number + 1}: {chosen.sum()} positions, loss {loss:.3f}", flush=True)


def train_ordering() -> None:
    """The order in use only sets how dear the measured proofs are, so this starts from the shipped weights."""
    for number, (games, nodes, steps) in enumerate(ROUNDS["ordering"]):
        rows = generate("proof_costs", "two", SHARDS * number, games, nodes, COST_ROW)
        for kind, share in ("small", 1), ("large", 0.5):
            network, loss = fit_ordering(rows, kind, int(steps * share))
            save(f"ordering_{kind}", network.export())
            print(f"ordering {kind}, round {number + 1}: {len(rows)} slides, loss {loss:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=ROUNDS, help="keep the other weights as they are")
    only = parser.parse_args().only
    torch.manual_seed(0)
    torch.set_num_threads(1)  # batches are too small to share
    torch.set_flush_denormal(True)  # the chances of hopeless slides would be denormal, which is slow
    options = ["-DFISHCORE_PYTHON=OFF", "-DFISHCORE_TRAINING=ON"]
    subprocess.run(["cmake", "-S", ROOT, "-B", BUILD, *options], check=True, stdout=subprocess.DEVNULL)
    for kind in "two", "more":
        if only in (None, kind):
            train_evaluations(kind)
    if only in (None, "ordering"):
        train_ordering()


if __name__ == "__main__":
    main()
