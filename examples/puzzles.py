"""Finds puzzles: positions from engine games in which exactly one move wins.

python examples/puzzles.py --count 3 --floes 20
"""

import argparse
import itertools

import fishcore


def free_floes(position):
    return len(position.ice) - sum(map(len, position.penguins))


def puzzle_in_game(seed, floes):
    """The first position of one game with at most `floes` free floes and a single winning move, and that move."""
    solver = fishcore.Solver(threads=1)
    position = fishcore.deal(seed=seed)
    while not position.is_over:
        if free_floes(position) <= floes and len(position.legal_moves()) >= 5:
            # Only who wins matters here, which is much cheaper to prove than by how much.
            ranked = solver.analyze(position, goal="outcome", time=None)
            winning = [solution.move for solution in ranked if solution.outcome == "win"]
            if len(winning) == 1:
                return position, winning[0]
        position = position.play(fishcore.best_move(position, level=4, seed=seed))
    return None


def main():
    parser = argparse.ArgumentParser(description="Find positions in which exactly one move wins.")
    parser.add_argument("--count", type=int, default=3, help="how many puzzles to find")
    parser.add_argument("--floes", type=int, default=20, choices=range(8, 41), metavar="8-40", help="most free floes")
    parser.add_argument("--seed", type=int, default=0, help="the first deal")
    args = parser.parse_args()
    puzzles = filter(None, (puzzle_in_game(seed, args.floes) for seed in itertools.count(args.seed)))
    for position, move in itertools.islice(puzzles, args.count):
        print(f"{'AB'[position.turn]} to move and win\n{position.diagram()}\nPosition: {position}\nAnswer: {move}\n")


if __name__ == "__main__":
    main()
