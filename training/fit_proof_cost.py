"""Prints the coefficients of src/cpp/solve/proof_cost.cpp: `python training/fit_proof_cost.py`.

They are a least-squares fit of the logarithm of a proof's nodes, over positions from the engine's own games.
"""

from itertools import count

import numpy as np

import fishcore
from fishcore import Position

# By the number of players: free floes, and positions of each size.
SIZES = {2: (range(22, 39, 2), 45), 3: (range(16, 26, 3), 12), 4: (range(16, 26, 3), 12)}
MOST_NODES = 12_000_000


def neighbours(cell: str) -> set[str]:
    column, row = ord(cell[0]), int(cell[1])
    left = column - row % 2  # even rows lie half a cell to the right
    places = [(column - 1, row), (column + 1, row), *((left + i, row + j) for i in (0, 1) for j in (-1, 1))]
    return {f"{chr(letter)}{number}" for letter, number in places}


def features(position: Position) -> list[int]:
    """A constant, the contested floes, the largest area of them, the borders between them, and penguins' exits."""
    owners = {cell: player for player, cells in enumerate(position.penguins) for cell in cells}
    unseen, areas = set(position.ice) - set(owners), []
    while unseen:
        area = [unseen.pop()]
        for cell in area:
            area += neighbours(cell) & unseen
            unseen -= neighbours(cell)
        if len({player for cell, player in owners.items() if neighbours(cell) & set(area)}) > 1:
            areas.append(area)
    contested = {cell for area in areas for cell in area}
    borders, exits = (sum(len(neighbours(cell) & contested) for cell in cells) for cells in (contested, owners))
    return [1, len(contested), max(map(len, areas), default=0), borders, exits]


def position_with(players: int, floes: int, seeds: count) -> Position:
    """At least half of the floes are contested."""
    while True:
        seed = next(seeds)
        position = fishcore.deal(seed=seed, players=players, first_row=7 + seed % 2)
        while any(position.in_hand) or len(position.ice) - sum(map(len, position.penguins)) > floes:
            position = position.play(fishcore.best_move(position, level=4, seed=seed))
        if len(position.ice) - sum(map(len, position.penguins)) == floes <= 2 * features(position)[1]:
            return position


def main() -> None:
    seeds = count(9001)
    for group, used in ((2,), [0, 1, 2, 3, 4]), ((3, 4), [0, 3, 4]):
        positions = [position_with(n, size, seeds) for n in group for size in SIZES[n][0] for _ in range(SIZES[n][1])]
        found = [fishcore.solve(position, nodes=MOST_NODES) for position in positions]
        logs = np.log2([each.nodes * (1 if each.exact else 2.5) + 20 for each in found])
        table = np.array(list(map(features, positions)))[:, used]
        weights = np.linalg.lstsq(table, logs, rcond=None)[0]
        print(f"{group} players: {np.round(100 * weights)}, off by {2 ** (logs - table @ weights).std():.1f} times")


if __name__ == "__main__":
    main()
