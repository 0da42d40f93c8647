"""Fits the numbers of src/cpp/nn/chance.cpp to games, and checks the installed engine's chances on other games.

`python training/calibrate.py fit` prints the numbers. After they are copied in and the engine is installed again,
`python training/calibrate.py check docs/calibration.svg` prints and draws how often each chance came true.
"""

import argparse
import itertools
import random
from collections.abc import Callable, Iterator

import numpy as np

import fishcore
from fishcore import Position

NODES = 4000  # for each move of a game
DEPTHS = (1, 2, 3, 5, 7)
FIRST_SEEDS = {"fit": 0, "check": 2_000_000}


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


def best_numbers(loss: Callable[[np.ndarray], float], guess: list[float]) -> str:
    best = np.array(guess)
    for step in np.geomspace(2, 1.01, 60):
        for factors in np.concatenate([step ** np.eye(len(guess)), step ** -np.eye(len(guess))]):
            best = min(best, (best * factors).clip(0.001, 1000), key=loss)
    return ", ".join(f"{number:.3g}" for number in best)


def surprise(weights: np.ndarray, won: np.ndarray) -> float:
    return -(won * np.log(weights / weights.sum(1, keepdims=True))).sum(1).mean()


def fit_leads(judgements: list[tuple[Position, int, list[float], list[float]]]) -> str:
    """Each has a position, a depth, and for each seat the expected margin and the share won."""
    positions, depths, margins, won = zip(*judgements, strict=True)
    floes, placements = np.array([[live_floes(position), sum(position.in_hand)] for position in positions]).T
    counts = np.stack([floes**0, floes, floes**2, placements], 1)
    lags, depths, won = 256 * (-np.array(margins)).clip(min=0), np.array(depths), np.array(won)

    def loss(numbers: np.ndarray) -> float:
        x = lags / (counts @ numbers[:4] / (1 + depths / numbers[-1]))[:, None]
        return surprise(1 / (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x / 24)))), won)  # `fading`

    return best_numbers(loss, [50, 8, 0.2, 10, 20][: 5 if depths.any() else 4])


def fit(players: int, seeds: range) -> None:
    seats, met = range(players), list(samples(players, seeds))
    unsearched = [(each, 0, [fishcore.evaluate(each, seat).fish for seat in seats], won) for each, won in met]
    print(f"kUnsearched for {players} players: {fit_leads(unsearched)}", flush=True)
    if players == 2:
        searched = []
        for (each, won), depth in zip(met, itertools.cycle(DEPTHS)):
            found = fishcore.solve(each, depth=depth, player=0)
            searched.append((each, found.depth, [found.expected_fish, -found.expected_fish], won))
        print(f"kAlphaBeta and kPliesToHalve: {fit_leads(searched)}", flush=True)
    else:
        chances = np.array([fishcore.solve(each, nodes=NODES, coalition=False).chances for each, _ in met]) + 1e-3
        won = np.array([won for _, won in met])
        factor = best_numbers(lambda percent: surprise(chances ** (percent / 100), won), [100.0])
        print(f"multiply kTreeSharpness for {players} players by {factor}%", flush=True)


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
        check(seeds, options.picture)
        return
    for players in 2, 3, 4:
        fit(players, seeds if players == 2 else seeds[: len(seeds) // 2])


if __name__ == "__main__":
    main()
