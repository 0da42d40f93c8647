"""Builds the native programs and runs them, on this machine or on a worker that has the same checkout."""

import fcntl
import os
import subprocess
import tempfile
import zlib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/native"
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checkout() -> int:
    """It differs between checkouts whose programs or rows may differ."""
    files = sorted(
        file
        for folder in ("src/cpp", "training")
        for file in (ROOT / folder).rglob("*.*")
        if file.suffix in (".h", ".cpp")
    )
    return zlib.crc32(b"".join(file.read_bytes() for file in files))


CHECKOUT = checkout()  # as it was when this process started


@cache
def built(target: str) -> Path:
    BUILD.parent.mkdir(exist_ok=True)
    with (BUILD.parent / "native.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for words in (
            ["-S", ROOT, "-B", BUILD, "-DFISHCORE_DEVELOP=ON", "-DFISHCORE_PYTHON=OFF"],
            ["--build", BUILD, "--parallel", str(CORES), "--target", target],
        ):
            done = subprocess.run(["cmake", *words], stdout=subprocess.PIPE, text=True, pass_fds=[lock.fileno()])
            if done.returncode:
                raise RuntimeError(f"could not build {target}:\n{done.stdout}")
    return BUILD / {"search": "search", "graphs": "training/libgraphs.so"}.get(target, f"training/{target}")


def output_of(words: list[object], bundles: dict[str, bytes]) -> bytes:
    """Runs a program with these weights, of which it is told by FISHCORE_PLAY_WEIGHTS and the like."""
    program, *arguments = map(str, words)
    with tempfile.TemporaryDirectory() as folder:
        paths = {f"FISHCORE_{name.upper()}_WEIGHTS": f"{folder}/{name}" for name in bundles}
        for name, bundle in bundles.items():
            Path(folder, name).write_bytes(bundle)
        command = [built(program), *arguments]
        return subprocess.run(command, env=os.environ | paths, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
