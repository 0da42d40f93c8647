// What a relaxed game counts at once, and what stays live.
#pragma once

#include "board/regions.h"
#include "endgame/solo_solver.h"
#include "solve/node.h"

namespace fishcore {

inline constexpr int kLargestHome = 22;  // floes: in more, it can take long to find out whether all can be taken

// Takes from `live` the penguins in `home`, which touch no contested floe, with all that they reach, if they can take
// all of that by themselves. Their side's other penguins then have nothing to gain there.
inline Bitboard without_home(const Node& node, Bitboard live, Bitboard home, SoloSolver& solo) {
    for (const Bitboard penguins : {home & node.mover, home & node.rival}) {
        if (penguins == 0) continue;
        const Bitboard floes = reach(penguins, node.ours ^ node.theirs);
        const Value all = solo.ice().worth(floes);
        if (count(floes) <= kLargestHome && solo.best(floes, penguins, all) >= all) live &= ~(floes | penguins);
    }
    return live;
}

// The floes and penguins of the regions that have a contested floe, as far as they can still matter to the fight.
inline Bitboard live_in(const Node& node, SoloSolver& solo) {
    const Region regions = regions_of_areas(node.contested(), node.free(), node.mover | node.rival);
    return without_home(node, regions.floes | regions.penguins, regions.penguins & ~around(node.contested()), solo);
}

// What the mover gains more than the rival outside `live`. `game` becomes that of the rest: a favoured side may pass
// once it has a private floe. Only if it `Proves` does this wait for the best catch of a large area.
template <bool Proves = true>
FISHCORE_INLINE Value cash_in(const Node& node, Bitboard live, Relaxation& game, SoloSolver& solo) {
    const auto catch_of = [&](Bitboard floes, Bitboard penguins) {
        return Proves ? solo.best(floes, penguins & ~live) : solo.estimate(floes, penguins & ~live);
    };
    Value cash = 0;
    if (const Bitboard apart = node.ours & ~live; apart != 0) cash += catch_of(apart, node.mover);
    if (game == kWeAreFavoured && (node.ours & ~node.theirs) != 0) game = kWePass;
    if (const Bitboard apart = node.theirs & ~live; apart != 0) {
        cash -= catch_of(apart, node.rival);
        if (game == kTheyAreFavoured) game = kTheyPass;
    }
    return cash;
}

}  // namespace fishcore
