"""Proves whole games on small boards: `python bench/scripts/whole_games.py 4x4:2 5x6:3 --deals 10`.

Each board is ROWSxCOLUMNS:PENGUINS. It prints a Markdown row for each, and every deal's result on standard error.
"""

import argparse
import statistics
import sys

import fishcore

HEADING = (
    "| board | penguins each | deals proven | first player wins, draws, loses | margin in fish: mean (range) | "
    "nodes: median (most) |\n|---|---|---|---|---|---|"
)


def _rounded(nodes: float) -> str:
    return f"{float(f'{nodes:.2g}'):,.0f}"


def row(board: str, deals: int, time: float, threads: int | None, memory: int) -> str:
    size, penguins = board.split(":")
    rows, columns = map(int, size.split("x"))
    proven = []
    for seed in range(deals):
        start = fishcore.deal(seed=seed, size=(rows, columns), penguins=int(penguins))
        found = fishcore.solve(start, time=time, threads=threads, memory=memory)
        result = found.margin if found.exact else f"open, {found.lower} to {found.upper}"
        print(f"{board} seed {seed}: {result}, {found.nodes} nodes, {found.seconds:.2f} s", file=sys.stderr)
        proven += [found] * found.exact
    cells = [f"{rows}×{columns}", penguins, f"{len(proven)} of {deals}"]
    if proven:
        fish, nodes = [found.margin.fish for found in proven], [found.nodes for found in proven]
        cells += [
            ", ".join(str(sum(found.outcome == outcome for found in proven)) for outcome in ("win", "draw", "loss")),
            f"{statistics.mean(fish):+.1f} ({min(fish):+} to {max(fish):+})",
            f"{_rounded(statistics.median(nodes))} ({_rounded(max(nodes))})",
        ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="+")
    parser.add_argument("--deals", type=int, default=10, help="seeds from 0")
    parser.add_argument("--time", type=float, default=300, help="seconds for each deal")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--memory", type=int, default=256)
    options = parser.parse_args()
    print(HEADING)
    for board in options.boards:
        print(row(board, options.deals, options.time, options.threads, options.memory), flush=True)


if __name__ == "__main__":
    main()
