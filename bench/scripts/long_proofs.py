"""Measures `prove` on positions of tests/data/frontier.jsonl, named as FLOES:PLACE (38:0 is the first with 38 floes).

overhead: its nodes and time against those of `solve`, and how often `nodes_left_range` held.
workers: the real manager and solver on a simulated cluster. Each worker has tables of its own. A leaf is solved when it
is handed out, and its recorded nodes are the time that it then takes. The manager hands out more leaves ROUND nodes
after a result has come, however long it really takes.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import fishcore
from fishcore import _core

POSITIONS = Path(__file__).parents[2] / "tests/data/frontier.jsonl"
ROUND = 200  # nodes


def position_named(name: str) -> fishcore.Position:
    size, place = map(int, name.split(":"))
    rows = [row for row in map(json.loads, POSITIONS.read_text().splitlines()) if row["size"] == size]
    return fishcore.Position.parse(rows[place]["position"])


def overhead(position: fishcore.Position, goal: str, threads: int, memory: int) -> str:
    reports = []
    options = {"goal": goal, "threads": threads, "memory": memory}
    began = time.perf_counter()
    solved = fishcore.solve(position, time=None, **options)
    between = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        proven = fishcore.prove(position, store=Path(folder, "proof"), progress=reports.append, **options)
    solving, proving = between - began, time.perf_counter() - between
    assert proven.outcome == solved.outcome and (goal == "outcome" or proven.margin == solved.margin)
    held = [low <= proven.nodes - one.nodes <= high for one in reports[:-1] for low, high in [one.nodes_left_range]]
    return (
        f"solve {solved.nodes:,} nodes, {solving:.2f} s; prove x{proven.nodes / solved.nodes:.2f} nodes, "
        f"x{proving / solving:.2f} time, {reports[-1].leaves_done} leaves; "
        f"the range of the nodes left held in {sum(held)} of {len(held)} reports"
    )


def simulate(
    position: fishcore.Position, goal: str, workers: int, leaf_nodes: int | None
) -> tuple[int, int, int, float]:
    """The nodes of all workers, the time taken (in nodes), the jobs, the manager's seconds."""
    manager = _core.ProofManager(position._state, goal == "outcome", None)
    solvers = [_core.LeafSolver(position._state, 64 << 20) for _ in range(workers)]
    idle, running = list(range(workers)), []
    now = work = jobs = 0
    began, solving = time.process_time(), 0.0
    while not manager.is_finished():
        for job, worker, state, question, budget in manager.assign(idle, leaf_nodes):
            solving -= time.process_time()
            result = solvers[worker].solve(state, question, budget, 1, bool)
            solving += time.process_time()
            idle.remove(worker)
            running.append((now + result[-1], job, worker, now, result))
        now = min(entry[0] for entry in running) + ROUND
        for end, job, _, _, result in sorted(running):
            if end <= now:
                manager.finish(job, result)
        pointless = set(manager.pointless())
        for end, job, worker, start, _ in running:
            if job in pointless:
                manager.finish(job, None)
            if job in pointless or end <= now:
                idle.append(worker)
                work += min(end, now) - start
                jobs += 1
        running = [entry for entry in running if entry[0] > now and entry[1] not in pointless]
    return work, now, jobs, time.process_time() - began - solving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["overhead", "workers"])
    parser.add_argument("names", nargs="+", metavar="FLOES:PLACE")
    parser.add_argument("--goal", choices=["margin", "outcome"], default="margin")
    parser.add_argument("--threads", type=int, default=1, help="for overhead")
    parser.add_argument("--memory", type=int, default=256, help="for overhead")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2, 8, 64, 512])
    parser.add_argument("--leaf-nodes", type=int)
    args = parser.parse_args()
    for name in args.names:
        position = position_named(name)
        if args.measure == "overhead":
            print(name, overhead(position, args.goal, args.threads, args.memory), flush=True)
            continue
        solved = fishcore.solve(position, time=None, goal=args.goal, threads=1).nodes
        for workers in args.workers:
            work, length, jobs, managing = simulate(position, args.goal, workers, args.leaf_nodes)
            print(
                f"{name} solve {solved:,} nodes; {workers} workers: x{work / solved:.1f} work, x{solved / length:.1f} "
                f"speed, {jobs:,} jobs, {1e3 * managing / jobs:.2f} ms of the manager each",
                flush=True,
            )


if __name__ == "__main__":
    main()
