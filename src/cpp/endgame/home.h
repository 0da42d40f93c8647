// A penguin that touches no contested floe is at home, and out of the fight. It still belongs to a contested region if
// it shares an area with a penguin that has not retreated yet.
#pragma once

#include "endgame/solo_solver.h"

namespace fishcore {

inline constexpr int kLargestHome = 22;  // floes: in more, it can take long to find out whether all can be taken

// One player's penguins at `home` and the floes that they reach, if they can take all of those by themselves. The
// player's other penguins then have nothing to gain there. Otherwise nothing. Unless it `Proves`, this is a guess.
template <bool Proves>
Bitboard settled_home(Bitboard home, Bitboard free, SoloSolver& solo) {
    if (home == 0) return 0;
    const Bitboard floes = reach(home, free);
    if (count(floes) > kLargestHome) return 0;
    const Value all = solo.ice().worth(floes);
    return (Proves ? solo.best(floes, home, all) : solo.estimate(floes, home)) >= all ? floes | home : 0;
}

}  // namespace fishcore
