"""How far estimates lie from proven margins, and from the end of a game against a coalition."""

import json
from pathlib import Path
from statistics import mean

import fishcore

POSITIONS = Path(__file__).parents[2] / "tests/data/close.jsonl"
GAMES, NODES = 30, 3000  # against a coalition

rows = [row for row in map(json.loads, POSITIONS.read_text().splitlines()) if row["fish"] is not None]
for limit in [{"depth": depth} for depth in (1, 4, 8, 12)] + [{"nodes": 10**power} for power in (3, 4, 5)]:
    found = [(fishcore.solve(row["position"], **limit), row["fish"]) for row in rows]
    found = [(solution, fish) for solution, fish in found if not solution.exact]
    off = mean(abs(solution.expected_fish - fish) for solution, fish in found)
    held = mean(abs(solution.expected_fish - fish) <= solution.error for solution, fish in found)
    error = mean(solution.error for solution, _ in found)
    print(f"{limit}, {len(found)} positions: {off:.2f} fish off, a mean error of {error:.1f}, held in {held:.0%}")

for players in 3, 4:
    misses = []
    for seed in range(GAMES):
        position = fishcore.deal(seed=seed, players=players)
        first = last = fishcore.solve(position, player=0, nodes=NODES)
        while last.move:
            last = fishcore.solve(last.position.play(last.move), player=0, nodes=NODES)
        misses.append(first.expected_fish - last.margin.fish)
    print(f"{players} players: the first estimate is {mean(misses):+.1f} fish from the end, on average")
