"""Prints the nodes that one thread searches in a second of processor time, natively or in Pyodide."""

import json
import sys
import time
from pathlib import Path

import fishcore

if sys.platform == "emscripten":  # where process_time is the wall clock
    from js import process

    def clock() -> float:
        return (process.cpuUsage().user + process.cpuUsage().system) / 1e6
else:
    clock = time.process_time

rows = map(json.loads, Path("tests/data/frontier.jsonl").read_text().splitlines())
positions = [fishcore.Position.parse(row["position"]) for row in rows]
work = {
    "proofs": ([each for each in positions if each.free_floes == 38][:4], {"nodes": 250_000}),
    "estimates": ([fishcore.deal(seed=seed) for seed in range(4)], {"nodes": 150_000}),
}
for name, (starts, limit) in work.items():
    fishcore.solve(starts[0], memory=48, **limit)  # a browser first compiles quickly, and well only what is hot
    began = clock()
    nodes = sum(fishcore.solve(start, memory=48, **limit).nodes for start in starts)
    print(f"{name}: {nodes:,} nodes, {nodes / (clock() - began):,.0f} a second")
