"""How what users stored with an earlier release is read today. tests/data has a sample for each of these.

A field that a public class has gained needs only a default on the class, which an old pickle then falls back on.
"""

import sys
from typing import Any

# For each public package, the private modules that the first pickles name and that are gone.
_FORMER_MODULES = {
    "fishcore": "_errors _many _moves _position _regions _scoring _setup _solution _solving "
    "_records.findings _records.reviewing _records.writing",
    "fishcore.arena": "_sequential",
}


def restore_pickled_names(package: str) -> None:
    module: Any = sys.modules[package]
    for former in _FORMER_MODULES.get(package, "").split():
        sys.modules[f"{package}.{former}"] = module
    if package == "fishcore.familie":
        module._computer._revived = lambda recall, seed: module.Computer(recall, seed=seed)
    if package == "fishcore.envs.openspiel":
        module._Shared = type("_Shared", (), {"__new__": lambda cls, position: position})


def batch_stamp(stamp: dict[str, Any]) -> dict[str, Any]:
    """Batches had no choice of coalition."""
    return {"coalition": True} | stamp


def flat_batch_row(row: dict[str, Any]) -> dict[str, Any]:
    """The first batches wrote JSON Lines under any name. This is such a row as a table has it."""
    flat: dict[str, Any] = {}
    for name, value in row.items():
        if isinstance(value, dict):
            flat |= {f"{name}_{part}": number for part, number in value.items()}
        else:
            flat[name] = " ".join(map(str, value)) if isinstance(value, list) else value
    return flat


def bench_rounds(run: dict[str, Any]) -> dict[str, list[float]]:
    """The seconds of each piece of work in each round. The first runs timed each piece once."""
    if "rounds" in run:
        return {name: series for name, series in run["rounds"].items() if series}
    depths = {f"{name}, depth": search["seconds_to_depth"] for name, search in run["searches"].items()}
    proofs = {f"{size} free floes, proof": times for size, times in run["seconds_to_prove"].items()}
    return {
        f"{name} {number}": [seconds]
        for name, series in (depths | proofs).items()
        for number, seconds in enumerate(series, 1)
        if seconds is not None
    }
