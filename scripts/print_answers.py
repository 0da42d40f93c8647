"""Checks the installed fishcore against stored answers, and prints work that must be the same on every machine.

Only the first line, the CPU path, may differ. The argument is `core`, or `batch` for the part that needs NumPy.
"""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import fishcore
from fishcore import _core, familie
from fishcore._benchmark.measuring import signature

DATA = Path(__file__).parent.parent / "tests" / "data"


def rows(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def print_proofs() -> None:
    for row in rows("perft"):
        assert fishcore.perft(fishcore.Position.parse(row["position"]), 3) == row["counts"][2], row
    for row in rows("exact"):
        found = fishcore.solve(fishcore.Position.parse(row["position"]), time=None, threads=1)
        assert found.exact and found.margin == (row["fish"], row["floes"]), row
        print(*found.line, found.nodes)


def print_games() -> None:
    for players in 2, 3, 4:
        position = fishcore.deal(seed=1, players=players)
        while not position.is_over:
            position = position.play(fishcore.best_move(position, level=4, seed=1))
        print(position)
    game, computer = familie.Game(seed=1), familie.Computer("child", seed=1)
    while not game.is_over:
        print(action := computer.choose(game.view()))
        game.play(action)


def print_batch() -> None:
    from fishcore.envs import Batch  # here, because it loads NumPy

    batch = Batch(16, seed=1)
    digest = hashlib.sha256()
    for _ in range(64):
        for array in (batch.masks(), batch.observations(), *batch.step(batch.random_actions())):
            digest.update(array.tobytes())
    print("batch", digest.hexdigest()[:16])


if __name__ == "__main__":
    print("CPU path", _core.CPU_PATH)
    if sys.argv[1] == "batch":
        print_batch()
    else:
        print_proofs()
        print_games()
        print("signature", signature())
