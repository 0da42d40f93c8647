"""Fits the numbers of src/cpp/nn/chance.h to games, and checks the installed engine's chances on other games.

`python training/calibrate.py fit` prints the numbers. After they are copied in and the engine is installed again,
`python training/calibrate.py check docs/calibration.svg` prints and draws how often each chance came true.
"""

import argparse
import random
from collections.abc import Iterator

import numpy as np

import fishcore
from fishcore import Position

NODES = 4000  # for each move of a game
DEPTHS = (1, 2, 3, 4, 6)
FIRST_SEEDS = {"fit": 0, "check": 1_000_000}


def samples(players: int, seeds: range) -> Iterator[tuple[Position, list[float]]]:
    """A few positions of each game, with every seat's share of its point."""
    for seed in seeds:
        rng = random.Random(seed)
        outline = {"rules": "sc2023"} if players == 2 and seed % 5 == 0 else {"first_row": 7 + seed % 2}
        position, solver, met = fishcore.deal(seed=seed, players=players, **outline), fishcore.Solver(), []
        blunder_at = rng.randrange(30)  # so that some games are lopsided; only what follows it is sampled
        for ply in range(blunder_at * (seed % 3 == 0)):
            if not position.is_over:
                sound = solver.best_move(position, depth=1, seed=seed)
                position = position.play(rng.choice(position.legal_moves()) if ply % 7 == 6 else sound)
        while not position.is_over:
            met.append(position)
            position = position.play(solver.best_move(position, nodes=NODES, seed=seed))
        shares = [(seat in position.winners) / len(position.winners) for seat in range(players)]
        met = [each for each in met if live_floes(each)]
        yield from ((each, shares) for each in rng.sample(met, min(len(met), 8)))


def live_floes(position: Position) -> int:
    if any(position.in_hand):
        return len(position.ice) - sum(map(len, position.penguins))
    return sum(len(region.floes) for region in fishcore.regions(position, time=0) if len(region.players) > 1)


def fit(player_counts: tuple[int, ...], seeds: range) -> None:
    rows = []
    for players in player_counts:
        for number, (position, shares) in enumerate(samples(players, seeds)):
            margins = [(0, [fishcore.evaluate(position, seat).fish for seat in range(players)])]
            if players == 2:
                found = fishcore.solve(position, depth=DEPTHS[number % len(DEPTHS)], player=0)
                margins.append((found.depth, [found.expected_fish, -found.expected_fish]))
            for depth, each in margins:
                lags = [256 * max(-margin, 0) for margin in each] + [1e6] * (4 - players)
                rows.append([live_floes(position), sum(position.in_hand), depth, *lags, *shares, *[0] * (4 - players)])
    table = np.array(rows)
    (floes, placements, depth), lags, won = table[:, :3].T, table[:, 3:7], table[:, 7:]

    def loss(numbers: np.ndarray) -> float:
        x = lags / ((numbers[0] + numbers[1] * floes + numbers[2] * placements) / (1 + depth / numbers[3]))[:, None]
        weights = 1 / (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x / 24))))  # `fading`
        return -(won * np.log(weights / weights.sum(1, keepdims=True))).sum(1).mean()

    best = np.array([100.0, 10, 10, 20])
    for step in np.geomspace(2, 1.01, 60):
        for factors in np.concatenate([step ** np.eye(4), step ** -np.eye(4)]):
            best = min(best, best * factors, key=loss)
    print(f"{player_counts} players, {len(rows)} judgements: Fit{{{', '.join(f'{number:.1f}' for number in best)}}}")


def check(seeds: range, picture: str | None) -> None:
    curves = {}
    for players in 2, 3, 4:
        answers: dict[str, list[tuple[float, float]]] = {"evaluate": [], "search": []}
        for position, shares in samples(players, seeds if players == 2 else seeds[: len(seeds) // 2]):
            found = fishcore.solve(position, nodes=NODES, coalition=False)
            for seat, share in enumerate(shares):
                answers["evaluate"].append((fishcore.evaluate(position, seat).chance, share))
                answers["search"].append((found.chances[seat], share))
        for kind, pairs in answers.items():
            table = np.array(pairs)
            fifths = np.minimum(table[:, 0] * 5, 4).astype(int)
            curve = curves[f"{players} players, {kind}"] = np.array([table[fifths == i].mean(0) for i in range(5)])
            gaps = " ".join(f"{100 * (true - said):+.1f}" for said, true in curve)
            print(f"{players} players, {kind}: {len(pairs)} chances; points off in each fifth: {gaps}", flush=True)
    if picture:
        draw(curves, picture)


def draw(curves: dict[str, np.ndarray], path: str) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(figsize=(5, 5), layout="constrained")
    axes.fill_between([0, 100], [-5, 95], [5, 105], color="0.9", label="within five points")
    for number, (name, curve) in enumerate(curves.items()):
        axes.plot(*100 * curve.T, "o-" if number % 2 else "x:", color=f"C{number // 2}", label=name)
    axes.set(xlabel="chance given, %", ylabel="share of the points then won, %", xlim=(0, 100), ylim=(0, 100))
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=FIRST_SEEDS)
    parser.add_argument("picture", nargs="?")
    parser.add_argument("--games", type=int, default=1200, help="for two players; half as many for three and for four")
    options = parser.parse_args()
    seeds = range(FIRST_SEEDS[options.task], FIRST_SEEDS[options.task] + options.games)
    if options.task == "check":
        return check(seeds, options.picture)
    fit((2,), seeds)
    return fit((3, 4), seeds[: len(seeds) // 2])


if __name__ == "__main__":
    main()
