"""How near the estimates are to proven margins."""

from statistics import mean

from samples import rows

import fishcore


def test_depth_four_is_within_a_fish_and_a_half():
    known = rows("frontier", 26, 30, 34)
    error = mean(
        abs(fishcore.solve(fishcore.Position.parse(row["position"]), depth=4).margin.fish - row["fish"])
        for row in known
    )
    print(f"\n{error:.2f} fish on average over {len(known)} positions")
    assert error <= 1.5
