"""The figures of docs/research.md, and their targets. Run it on a quiet machine, with -s."""

import itertools
import json
import random
import subprocess
import sys
from time import perf_counter, process_time, thread_time

import psutil
import pytest
from distributed import Client
from processes import output_of
from samples import board, rows

import fishcore
from fishcore._parallel import many, ordered
from fishcore._parallel.dask import connect
from fishcore._util.cores import usable_cores
from fishcore.envs import Batch

SMALL = str(fishcore.Position.parse(board("A1121", "12B13")))


def fastest(*works, rounds, clock=perf_counter):
    """Seconds for each unit that each function says it did. They take turns, so that noise falls on all alike."""
    best = [float("inf")] * len(works)
    for _, (index, work) in itertools.product(range(rounds), enumerate(works)):
        began = clock()
        units = work()
        best[index] = min(best[index], (clock() - began) / units)
    return best


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_play_in_a_batch_is_30_times_a_python_loop(players):
    batch, rng = Batch(1024, players=players, seed=0), random.Random(0)

    def loop():
        steps = 0
        for seed in range(50):
            position = fishcore.deal(players=players, seed=seed)
            while not position.is_over:
                position = position.play(rng.choice(position.legal_moves()))
                steps += 1
        return steps

    def stepped(*arrays):
        for _ in range(120):
            for array in arrays:
                array()
            _, done = batch.step(batch.random_actions())
            batch.reset(where=done)
        return 120 * len(batch)

    works = loop, lambda: stepped(batch.masks), lambda: stepped(batch.masks, batch.observations)
    slow, fast, seeing = fastest(*works, rounds=20, clock=thread_time)
    print(f"\n{players} players, million steps a second: loop {1e-6 / slow:.2f}, batch {1e-6 / fast:.1f}", end="")
    print(f" ({slow / fast:.1f} times), with observations {1e-6 / seeing:.1f}")
    assert slow / fast >= 30


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
def test_two_cores_solve_1_8_times_as_fast():
    positions = [fishcore.Position.parse(row["position"]) for row in rows("frontier", 30)] * 12  # seconds of work
    loop, many = fastest(
        lambda: sum(fishcore.solve(position, time=None, threads=1).exact for position in positions),
        lambda: sum(solution.exact for solution in fishcore.solve_many(positions, time=None, workers=2)),
        rounds=3,
    )
    print(f"\n30 floes, ms a position: loop {1e3 * loop:.1f}, solve_many {1e3 * many:.1f} ({loop / many:.2f} times)")
    assert loop / many >= 1.8


PEAK = """
    import io, sys, fishcore, fishcore._cli
    call, source = sys.argv[1:]
    sys.stderr = io.StringIO()
    if call == "batch":
        fishcore._cli.main([call, source, source + ".jsonl"], standalone_mode=False)
    else:
        assert all(solution.exact for solution in fishcore.solve_many(open(source)))
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("call", ["solve_many", "batch"])
def test_memory_does_not_grow_with_the_rows(call, tmp_path):
    peaks = []
    for count in (10_000, 100_000):
        (source := tmp_path / str(count)).write_text(f"{SMALL}\n" * count)
        peaks.append(int(output_of(PEAK, call, source)) / 1024)
    print(f"\n{call}, peak MiB: {peaks[0]:.1f} for 10,000 rows, {peaks[1]:.1f} for 100,000")
    assert peaks[1] <= 1.05 * peaks[0]


@pytest.fixture
def scheduler(tmp_path):
    """A scheduler in a process of its own, so that its processor time can be read, and two workers."""
    file = tmp_path / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    roles = [["scheduler", "--port", "0"]] + 2 * [["worker", "--nthreads", "1", "--no-nanny"]]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *shared], stderr=subprocess.DEVNULL) for role in roles
    ]
    try:
        with Client(scheduler_file=file, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield psutil.Process(processes[0].pid), json.loads(file.read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize("positions_each", [1, 128])
def test_the_cost_of_a_dask_task(scheduler, positions_each, monkeypatch):
    """The scheduler and the caller are one process each, so their processor time for a task limits a cluster."""
    process, address = scheduler
    monkeypatch.setattr(ordered, "_LARGEST_TASK", positions_each)
    tasks = 600 if positions_each == 1 else 200
    with connect(address) as executor:
        solutions = fishcore.solve_many(itertools.repeat(SMALL), executor=executor)

        def clocks_after(count):
            assert all(solution.exact for solution in itertools.islice(solutions, count * positions_each))
            return sum(process.cpu_times()[:2]), process_time()

        before, after = clocks_after(20), clocks_after(tasks)
        solutions.close()
    there, here = ((late - early) / tasks for early, late in zip(before, after, strict=True))
    print(f"\nTasks of {positions_each}: {1e3 * there:.2f} ms at the scheduler, {1e3 * here:.2f} ms at the caller.")
    for seconds in (many._REMOTE_TASK_SECONDS, 5):
        print(f"Projected workers for tasks of {seconds} s: {seconds / max(there, here):,.0f}")
