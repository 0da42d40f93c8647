"""How what users stored with an earlier release is read today. tests/data has a sample for each of these.

A field that a public class has gained needs only a default on the class, which an old pickle then falls back on.
"""

import logging
import sys
from typing import Any

# For each public package, the private modules that the first pickles name and that are gone.
_FORMER_MODULES = {
    "fishcore": "_errors _many _moves _position _regions _scoring _setup _solution _solving "
    "_prove _prove.proving _records.findings _records.reviewing _records.writing",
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


def resumed_match(header: dict[str, Any]) -> dict[str, Any]:
    """Results of 0.1.0 have no digests of their players' sources, so they go on with today's engine."""
    if "sources" not in header and "engine" in (player.partition(":")[0] for player in header["settings"]["players"]):
        logging.getLogger("fishcore").warning("The games in the file were played by the weaker engine of 0.1.0.")
    return {"sources": {}} | header


def bench_run(run: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had a table for each kind of search, at most one position of the user's, and at first no rounds."""
    if run["version"] != 1:
        return run
    own, rounds, searches = run.pop("position", None), run.pop("rounds", {}), []
    unknown = dict.fromkeys(("limit", "free_floes", "depth", "move", "expected_fish", "nodes", "visited"))

    def add(name: str, search: str, times: list[float], **known: Any) -> None:
        name = "position 1" if own else name
        searches.append(
            unknown | {"name": name, "search": search, "rounds": times, "position": own, "exact": False} | known
        )

    for name, old in run["searches"].items():
        for depth, seconds in enumerate(old["seconds_to_depth"], 1):
            add(name, "depth", rounds.get(f"{name}, depth {depth}", [seconds]), limit=depth, depth=depth)
        for limit, depth in old["depth_at"].items():
            add(name, "time", [float(limit)], limit=float(limit), depth=depth)
    for size, series in run.pop("seconds_to_prove").items():
        for number, seconds in enumerate(series, 1):
            times = rounds.get(f"{size} free floes, proof {number}", [seconds or (5 if own else 1)])
            add(f"{size} free floes, no. {number}", "proof", times, free_floes=int(size), exact=seconds is not None)
    return run | {"version": 2, "positions": own and [own], "searches": searches}


def reviewed_move(state: dict[str, Any]) -> dict[str, Any]:
    """Of a pickle. In 0.1.0 every loss was clear and in whole fish, and three or four players met a coalition."""
    if "clear" in state:
        return state
    position, line, loss = state["position"], state.get("_line", ()), state["best_margin"] - state["margin"]
    best, played = ((state[name] > (0, 0)) + (state[name] >= (0, 0)) for name in ("best_margin", "margin"))
    chance = state.get("_lost_chance")
    return state | {
        "lost_fish": loss.fish,
        "lost_chance": (best - played) / 2 * state["exact"] if chance is None else chance,
        "clear": any(loss),
        "coalition": position.players > 2,
        "answer": line[1] if line[1:] and position.play(line[0]).turn != position.turn else None,
    }
