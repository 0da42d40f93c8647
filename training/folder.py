"""The run folder. Every file appears whole or not at all, and each step is skipped if its file is there.

play.weights, proof.weights     the best so far
start/                          the weights that the run began with, and its seed
PART/ROUND/SOURCE.SHARD.rows    data
PART/ROUND/candidate.weights    the arrays that the round fitted, with losses.json
PART/ROUND/gate.json            whether they were promoted; it ends the round
"""

import fcntl
import json
import os
import secrets
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from training.bundles import Arrays, packed, unpacked
from training.programs import ROOT

SHIPPED = {"play": ROOT / "src/cpp/play/play.weights", "proof": ROOT / "src/cpp/solve/proof.weights"}


def save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def kept(path: Path, make: Callable[[], bytes]) -> bytes:
    if not path.exists():
        save(path, make())
    return path.read_bytes()


class RunFolder:
    def __init__(self, path: Path) -> None:
        if path.exists() and not (path / "lock").exists() and any(path.iterdir()):
            raise ValueError(f"{path} holds other files: name a new folder, or that of an earlier run")
        path.mkdir(parents=True, exist_ok=True)
        self.path, self._lock = path, (path / "lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another run is working in {path}") from None
        self._seed = int(kept(path / "start/seed", lambda: str(secrets.randbits(30)).encode()))
        self._start = {name: kept(path / "start" / file.name, file.read_bytes) for name, file in SHIPPED.items()}

    def seed(self, *names: object) -> int:
        return self._seed << 32 | zlib.crc32(repr(names).encode())

    def finished_rounds(self, part: str) -> list[Path]:
        """In the order in which they ended, since two parts may change the same arrays."""
        return sorted(
            (gate.parent for gate in self.path.glob(f"{part}/*/gate.json")), key=lambda at: gate_of(at)["order"]
        )

    def end_round(self, round_: Path, promoted: str | None, figures: dict[str, Any]) -> None:
        gate = {"promoted": promoted, "order": len(self.finished_rounds("*"))}
        save(round_ / "gate.json", json.dumps(gate | figures).encode())

    def is_overtaken(self, round_: Path) -> bool:
        """Whether a later round has changed an array of this one's candidate."""
        later, own = self.finished_rounds("*")[gate_of(round_)["order"] + 1 :], candidate_of(round_)
        return any(promoted_by(other) and own.keys() & candidate_of(other).keys() for other in later)

    def next_round(self, part: str) -> Path:
        return self.path / part / f"{len(self.finished_rounds(part)) + 1:04}"

    def best(self) -> dict[str, bytes]:
        """Worked out from the promotions, so that a run that is killed between a gate and these files loses none."""
        arrays = {name: unpacked(bundle) for name, bundle in self._start.items()}
        for round_ in self.finished_rounds("*"):
            if bundle := promoted_by(round_):
                arrays[bundle] |= candidate_of(round_)
        bundles = {name: packed(each) for name, each in arrays.items()}
        for name, bundle in bundles.items():
            save(self.path / f"{name}.weights", bundle)
        return bundles

    def mapped(self, name: str, shards: list[Path], row: np.dtype) -> np.ndarray:
        """The rows of these files as one array, which stays on the disk."""
        path = self.path / f"{name}.window"
        with path.open("wb") as window:
            for shard in shards:
                with shard.open("rb") as file:
                    shutil.copyfileobj(file, window)
        if not path.stat().st_size:
            raise ValueError(f"there are no {name} rows: start a run at a larger scale")
        rows = np.memmap(path, row, "r")
        path.unlink()
        return rows


def gate_of(round_: Path) -> dict[str, Any]:
    return json.loads((round_ / "gate.json").read_bytes())


def promoted_by(round_: Path) -> str | None:
    """The bundle that the round changed."""
    return gate_of(round_)["promoted"]


def candidate_of(round_: Path) -> Arrays:
    return unpacked((round_ / "candidate.weights").read_bytes())
