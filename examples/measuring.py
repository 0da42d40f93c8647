"""Two ways to measure an agent, given as a function from a position to a move. The other examples use this."""

import random

import fishcore
from fishcore.arena import play_match


def ending(seed, free_floes=12):
    """A position late in a random game, with a choice to make."""
    rng = random.Random(seed)
    position = fishcore.deal(seed=seed)
    while len(position.ice) - sum(map(len, position.penguins)) > free_floes:
        position = position.play(rng.choice(position.legal_moves()))
    return position if len(position.legal_moves()) > 1 else ending(rng.getrandbits(64), free_floes)


def measure(agent, games):
    for rival in ("random", "greedy"):
        print(play_match([agent, rival], games=games, in_process=True), end="\n\n")

    costs = []
    for best in fishcore.solve_many(map(ending, range(games)), time=None):
        after = best.position.play(agent(best.position))
        costs.append(best.margin - fishcore.solve(after, player=best.player, time=None).margin)
    print(f"A best move in {sum(not any(cost) for cost in costs)} of {games} solved endings.")
    print(f"A move costs {sum(cost.fish for cost in costs) / games:.2f} fish on average.")
