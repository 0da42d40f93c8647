"""Regenerates the weights in src/cpp/nn/weights: `python training/train.py`.

Every network starts from random numbers. Each round builds the engine with the weights so far, lets it make data, and
fits the next weights to all the data of this run.
"""

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import graphs
import numpy as np
import torch
from count_fitting import fit_evaluation, fit_ordering
from graph_fitting import Learner, Probes, fit_graph
from rows import GAME_ROW, PROOF_ROW, SLIDE_ROW

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "src/cpp/nn/weights"
BUILD = ROOT / "build/training"
SHARDS = 16  # runs of a program; their number, and so the data, does not depend on the machine

# For each round: games of self-play, games to follow into proofs, and steps of fitting.
ROUNDS = {"two": [(16_000, 20_000, 18_000), (12_000, 20_000, 22_000)], "more": [(12_000, 0, 7500), (10_000, 0, 6000)]}
LAYERS = {"two": 4, "more": 3}  # as in nn/graph_networks.h
NAMES = {"two": "two_player", "more": "multiplayer"}
NODES_PER_MOVE, NODES_PER_SLIDE = 2000, 400_000
EVALUATION_STEPS = {"sliding": 30_000, "placing": 6000}
ORDERED_GAMES, ORDERING_STEPS = 8000, 24_000


def build(target: str) -> None:
    subprocess.run(
        ["cmake", "--build", BUILD, "-j", str(os.cpu_count()), "--target", target],
        check=True,
        stdout=subprocess.DEVNULL,
    )


def generate(program: str, row: np.dtype, runs: list[list[object]]) -> np.ndarray:
    """Runs the program once for each list of arguments."""

    def rows_of(words: list[object]) -> np.ndarray:
        command = [BUILD / "training" / program, *map(str, words)]
        return np.frombuffer(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout, row)

    build(program)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return np.concatenate(list(pool.map(rows_of, runs)))


def save(name: str, numbers: str) -> None:
    (WEIGHTS / f"{name}.inc").write_text(f"// Written by training/train.py.\n{numbers}\n")
    print(f"wrote {name}.inc", flush=True)


def share(number: int, scale: float) -> int:
    return max(round(number * scale), 1)


def train_evaluations(kind: str, scale: float) -> None:
    seats = 2 if kind == "two" else 4
    games, proofs, learner = np.empty(0, GAME_ROW), np.empty(0, PROOF_ROW), None
    for number, (played, followed, steps) in enumerate(ROUNDS[kind]):
        seeds = range(SHARDS * number, SHARDS * (number + 1))
        runs = [[kind, seed, share(played, scale / SHARDS), NODES_PER_MOVE] for seed in seeds]
        games = np.concatenate([games, generate("self_play", GAME_ROW, runs)])
        if followed:
            runs = [[seed, share(followed, scale / SHARDS), NODES_PER_SLIDE] for seed in seeds]
            proofs = np.concatenate([proofs, generate("proof_costs", PROOF_ROW, runs)])
        print(f"{kind}, round {number + 1}: {len(games):,} positions of games and {len(proofs):,} probes", flush=True)
        learner = learner or Learner(games, seats, LAYERS[kind])
        fit_graph(learner, games, Probes(proofs) if followed else None, share(steps, scale), 4e-3)
        save(f"{NAMES[kind]}_graph", learner.network.export())
        if learner.head:
            save("proof_head", learner.head.export())
    placing = games["position"]["hand"].any(axis=1)
    for phase, chosen in ("sliding", ~placing), ("placing", placing):
        save(
            f"{NAMES[kind]}_{phase}",
            fit_evaluation(games[chosen], seats, share(EVALUATION_STEPS[phase], scale)).export(),
        )


def train_ordering(scale: float) -> None:
    runs = [[seed, share(ORDERED_GAMES, scale / SHARDS)] for seed in range(1000, 1000 + SHARDS)]
    slides = Probes(generate("slide_costs", SLIDE_ROW, runs))
    print(f"ordering: {len(slides.grouped):,} slides", flush=True)
    for kind in "small", "large":
        save(f"ordering_{kind}", fit_ordering(slides, kind, share(ORDERING_STEPS, scale)).export())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*ROUNDS, "ordering"], help="keep the other weights as they are")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the data and the steps of fitting")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)  # batches are too small to share
    torch.set_flush_denormal(True)  # the chances of hopeless slides would be denormal, which is slow
    switches = ["-DFISHCORE_PYTHON=OFF", "-DFISHCORE_TRAINING=ON"]
    subprocess.run(["cmake", "-S", ROOT, "-B", BUILD, *switches], check=True, stdout=subprocess.DEVNULL)
    build("graphs")
    graphs.load(BUILD / "training/libgraphs.so")
    for kind in ROUNDS:
        if options.only in (None, kind):
            train_evaluations(kind, options.scale)
    # The large ordering network builds on the two-player evaluation for sliding.
    if options.only != "more":
        train_ordering(options.scale)


if __name__ == "__main__":
    main()
