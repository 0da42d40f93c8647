"""Finds the fairest of many deals. Usage: python fair_deal.py [PLAYERS] [DEALS] [NODES]"""

import sys

import fishcore

given = list(map(int, sys.argv[1:]))
players, deals, nodes = given + [2, 100, 200_000][len(given) :]


def look(seed: int, nodes: int) -> fishcore.Solution:
    return fishcore.solve(fishcore.deal(seed=seed, players=players), nodes=nodes, coalition=False)


def doubt(found: fishcore.Solution) -> float:
    """How far from fair the deal may be: in fish for two players, and for more by the seats' chances."""
    return abs(found.expected_fish) + found.error if players == 2 else max(found.chances) - min(found.chances)


# The first seat usually has the edge. A quick look at many deals leaves a few that are worth a longer one.
shortlist = sorted(range(deals), key=lambda seed: doubt(look(seed, nodes // 50)))[:5]
fairest = min((look(seed, nodes) for seed in shortlist), key=doubt)

print(fairest.position.diagram())
print(f"# A's margin is {fairest.expected_fish:+.1f} ± {fairest.error:.1f} fish, nine times in ten.")
print("# The seats' chances:", ", ".join(f"{chance:.0%}" for chance in fairest.chances))
if players == 2 and (edge := round(fairest.expected_fish)):
    print(f"# To level what is left, give {'B' if edge > 0 else 'A'} a head start of {abs(edge)} fish.")
