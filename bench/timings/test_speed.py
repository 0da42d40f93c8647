"""How fast the core is. With --benchmark-autosave, pytest saves a run; docs/solving.md says more."""

from time import process_time

import numpy as np
import pytest
from samples import rows

import fishcore


def positions(name, *sizes):
    return [fishcore.Position.parse(row["position"]) for row in rows(name, *sizes)]


@pytest.mark.parametrize(("index", "depth"), [(0, 5), (2, 5), (3, 6)], ids=["placing", "first slide", "middle game"])
def test_perft(benchmark, index, depth):
    benchmark.extra_info["sequences"] = benchmark(fishcore.perft, positions("perft")[index], depth)


def test_arrays_are_evaluated_at_200_000_positions_a_second(benchmark):
    mixed = positions("frontier") * 500  # neighbours come from different deals
    fish, penguins = map(np.array, zip(*(position.to_arrays() for position in mixed), strict=True))
    turn, scores = (np.array([getattr(position, name) for position in mixed]) for name in ("turn", "scores"))

    def pace():
        began = process_time()
        fishcore.evaluate_arrays(fish, penguins, turn=turn, scores=scores)
        return len(mixed) / (process_time() - began)

    benchmark.extra_info["positions_per_second"] = reached = benchmark.pedantic(pace, rounds=3)
    assert reached >= 200_000


@pytest.mark.parametrize("size", [12, 20, 28, 36])
def test_lone_catches(benchmark, size):
    chosen = positions("regions", size)
    benchmark.pedantic(lambda: [fishcore.regions(position) for position in chosen], rounds=3)
    benchmark.extra_info["positions"] = len(chosen)


@pytest.mark.parametrize(
    ("name", "size"), [("frontier", 26), ("frontier", 30), ("frontier", 34), ("many", 18), ("many", 22)]
)
def test_exact_solving(benchmark, name, size):
    chosen = positions(name, size)
    found = benchmark.pedantic(lambda: [fishcore.solve(item, time=None, threads=1) for item in chosen], rounds=3)
    assert [solution.margin for solution in found] == [(row["fish"], row["floes"]) for row in rows(name, size)]
    benchmark.extra_info.update(positions=len(chosen), nodes=sum(solution.nodes for solution in found))


@pytest.mark.parametrize("depth", [2, 4, 6])
def test_time_to_depth(benchmark, depth):
    chosen = positions("frontier", 52)
    found = benchmark.pedantic(lambda: [fishcore.solve(position, depth=depth) for position in chosen], rounds=3)
    benchmark.extra_info.update(positions=len(chosen), nodes=sum(solution.nodes for solution in found))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_depth_in_a_second(benchmark, players):
    position = fishcore.deal(seed=1, players=players)
    while any(position.in_hand):
        position = position.play(fishcore.best_move(position, depth=1))
    found = benchmark.pedantic(fishcore.solve, (position,), {"time": 1, "threads": 1})
    benchmark.extra_info.update(depth=found.depth, nodes=found.nodes)
    print(f"\n{players} players: depth {found.depth} and {found.nodes:,} nodes in a second")
