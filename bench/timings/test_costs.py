"""What a call may cost in time and memory. Run on a quiet machine: `pytest bench/timings/test_costs.py -s`."""

import random
import timeit
from time import perf_counter

import pytest
from processes import output_of
from samples import rows

import fishcore

FLOES = str(fishcore.deal(seed=1)).split()[0]
BIG = {
    "placing": fishcore.deal(seed=1),
    "four players placing": fishcore.deal(seed=1, players=4),
    "tournament": fishcore.deal(seed=1, rules="sc2023"),
    "first slide": fishcore.Position.parse(rows("frontier", 52)[0]["position"]),
    "middle game": fishcore.Position.parse(rows("frontier", 42)[0]["position"]),
    "one penguin": fishcore.Position.parse(f"A{FLOES}"),
    "one against one": fishcore.Position.parse(f"A{FLOES[:-2]}B{FLOES[-2:]}"),
    "lone region": fishcore.Position.parse(next(row["position"] for row in rows("regions", 36) if row["fish"] is None)),
}


def eight_floes(seed):
    """A random game's position with eight free floes and both players still in it."""
    rng = random.Random(seed)
    while True:
        position = fishcore.deal(seed=rng.getrandbits(32))
        while not position.is_over:
            if position._state.free.bit_count() == 8 and all(position.penguins):
                return position
            position = position.play(rng.choice(position.legal_moves()))


@pytest.fixture(scope="module")
def small():
    return [eight_floes(seed) for seed in range(20)]


def seconds_each(call, positions):
    return min(timeit.repeat(lambda: list(map(call, positions)), number=10, repeat=20)) / 10 / len(positions)


def test_solving_eight_floes_costs_at_most_100_listings_of_moves(benchmark, small):
    assert all(found.exact for found in benchmark(lambda: list(map(fishcore.solve, small))))
    solving, listing = seconds_each(fishcore.solve, small), seconds_each(fishcore.Position.legal_moves, small)
    benchmark.extra_info["listings"] = solving / listing
    print(f"\n{1e6 * solving:.1f} µs, or {solving / listing:.0f} calls of legal_moves()")
    assert solving <= 100 * listing


def test_a_small_position_does_not_pay_for_a_large_table(benchmark, small):
    benchmark(lambda: [fishcore.solve(position, memory=4096) for position in small])
    large = seconds_each(lambda position: fishcore.solve(position, memory=4096), small)
    tiny = seconds_each(lambda position: fishcore.solve(position, memory=1), small)
    benchmark.extra_info["ratio"] = large / tiny
    print(f"\nmemory=4096 costs {large / tiny:.2f} times as much as memory=1")
    assert large <= 2 * tiny


@pytest.mark.parametrize("threads", [1, None])
@pytest.mark.parametrize("name", BIG)
@pytest.mark.parametrize("function", [fishcore.solve, fishcore.analyze, fishcore.best_move])
def test_a_time_limit_is_overrun_by_under_10_ms(benchmark, function, name, threads):
    def overrun(time):
        began = perf_counter()
        function(BIG[name], time=time, threads=threads)
        return perf_counter() - began - time

    worst = benchmark.pedantic(lambda: max(map(overrun, (0, 0.001, 0.01, 0.1, 1))))
    benchmark.extra_info["overrun"] = worst
    print(f"\n{function.__name__}, {name}, threads={threads}: {1000 * worst:+.1f} ms")
    assert worst < 0.010


@pytest.mark.parametrize("memory", [1, 64, 256])
@pytest.mark.parametrize("name", ["middle game", "one penguin", "four players placing"])
def test_the_whole_process_stays_within_memory_plus_64_mib(benchmark, name, memory):
    code = f"""
        import re, fishcore
        fishcore.solve(fishcore.{BIG[name]!r}, time=5, memory={memory})
        print(re.search(r"VmHWM:\\s*(\\d+) kB", open("/proc/self/status").read())[1])
    """
    peak = int(benchmark.pedantic(output_of, (code,))) / 1024
    benchmark.extra_info["peak_mib"] = peak
    print(f"\n{name}, memory={memory}: {peak:.0f} MiB")
    assert peak <= memory + 64
