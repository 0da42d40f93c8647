"""Measures the ratings of the built-in players: python bench/scripts/ratings.py [FACTOR]

Each plays its neighbours in strength, and one fit to all the games gives the table of docs/arena.md and the numbers of
fishcore/arena/_scale.py. The games are the same on every machine. FACTOR multiplies their number.
"""

import sys
import time

from fishcore._engine.levels import LEVELS
from fishcore.arena import play_match
from fishcore.arena._ratings import fit_ratings

PLAYERS = ["random", "greedy", *(f"engine:level={level}" for level in LEVELS)]
# How many games each player has with the next, and with the one after that. The top levels are slow.
WITH_THE_NEXT = [1000, 600, 600, 600, 600, 600, 500, 400, 300, 140, 60]
WITH_THE_SECOND = [400, 400, 400, 400, 200, 200]


def main(factor=1.0):
    games = []
    for distance, counts in enumerate([WITH_THE_NEXT, WITH_THE_SECOND], 1):
        for weaker, stronger, count in zip(PLAYERS, PLAYERS[distance:], counts, strict=False):
            # Each pair has deals of its own, so that their results are independent.
            match = play_match(
                [stronger, weaker], games=max(1, round(count * factor)), seed=len(games), in_process=True
            )
            games += match.games
            share = match.players[0].share.value
            print(f"{stronger} takes {share:.0%} from {weaker} in {len(match.games)} games", flush=True)
    print("\n| player | rating | 95% interval | games |\n|---|---|---|---|")
    for name, (value, low, high) in fit_ratings(PLAYERS, games, {"random": 0}).items():
        played = sum(name in game.names for game in games)
        print(f"| `{name}` | {round(value, -1):.0f} | {round(low, -1):.0f} to {round(high, -1):.0f} | {played:,} |")
    print(f"\n{len(games):,} games in {time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
