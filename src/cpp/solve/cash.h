// What a relaxed game counts at once, and what stays live.
#pragma once

#include "board/regions.h"
#include "endgame/home.h"
#include "solve/node.h"

namespace fishcore {

inline Bitboard without_settled_homes(const Node& node, Bitboard live, SoloSolver& solo) {
    const Bitboard home = live & ~around(node.contested());
    return live & ~settled_home<true>(home & node.mover, node.ours, solo) &
           ~settled_home<true>(home & node.rival, node.theirs, solo);
}

// The floes and penguins of the regions that have a contested floe, as far as they can still matter to the fight.
inline Bitboard live_in(const Node& node, SoloSolver& solo) {
    const Region regions = regions_of_areas(node.contested(), node.free(), node.mover | node.rival);
    return without_settled_homes(node, regions.floes | regions.penguins, solo);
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

// The live part of `node`, with `probe` turned into the question about that. It guesses at large catches.
inline Node live_part(const Node& node, Probe& probe, SoloSolver& solo) {
    const Bitboard live = live_in(node, solo);
    probe.beta -= cash_in<false>(node, live, probe.game, solo);
    return node.within(live);
}

}  // namespace fishcore
