"""Does it pay to go first? The engine plays itself. Usage: python first_player.py [GAMES]"""

import sys

from fishcore.arena import Engine, play_match

games = int(sys.argv[1]) if len(sys.argv) > 1 else 400

for players in (2, 3, 4):
    # With the same player in every seat, rotating would only repeat each deal.
    match = play_match([Engine(level=5)] * players, games=games, rotate=False)
    print(f"{players} players, {games} games: a fair share of the points is {1 / players:.1%}")
    for seat in match.seats:
        share, low, high = seat.share
        print(f"  {seat.name}: {share:.1%} (95% interval {low:.1%} to {high:.1%}), {seat.margin.value:+.1f} fish")
