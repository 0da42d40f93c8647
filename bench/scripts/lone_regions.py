"""The slowest best catch among seeded regions of each size, with one to four penguins."""

import argparse
import random
from statistics import median

import fishcore


def lone_region(size: int, seed: int) -> fishcore.Position:
    """A deal with random floes sunk, as long as the rest stays within reach."""
    rng = random.Random(f"{size} {seed}")
    ice = fishcore.deal(seed=seed).ice
    penguins = rng.sample(sorted(ice), rng.randint(1, 4))

    def position(ice: dict[str, int]) -> fishcore.Position:
        fish = [[ice.get(column + row, 0) for column in "abcdefgh"] for row in "12345678"]
        return fishcore.Position.from_arrays(fish, [penguins, []])

    while len(ice) > size + len(penguins):
        sunk = rng.choice([cell for cell in ice if cell not in penguins])
        rest = {cell: fish for cell, fish in ice.items() if cell != sunk}
        if len(position(rest).ice) == len(rest):  # settling removes floes that are cut off
            ice = rest
    return position(ice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="+", help="free floes")
    parser.add_argument("--regions", type=int, default=1000)
    parser.add_argument("--time", type=float, default=10, help="for each region")
    args = parser.parse_args()
    for size in args.sizes:
        found = [fishcore.solve(lone_region(size, seed), time=args.time, threads=1) for seed in range(args.regions)]
        worst = max(found, key=lambda solution: solution.seconds)
        typical = 1000 * median(solution.seconds for solution in found)
        unproven = sum(not solution.exact for solution in found)
        print(
            f"{size} floes: median {typical:.2f} ms, worst {worst.seconds:.3f} s, {unproven} unproven: {worst.position}"
        )


if __name__ == "__main__":
    main()
