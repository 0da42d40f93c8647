// Who can reach what after each slide, worked out for four slides at a time.
#pragma once

#include "board/lanes.h"
#include "board/state.h"

namespace fishcore {

// Two sides, seen from the one to move.
struct Front {
    Cells mover;   // penguins
    Cells rival;   // penguins
    Cells ours;    // the free floes within the mover's reach
    Cells theirs;  // and within the rival's

    static Front of(Cells free, Cells mover, Cells rival) {
        return {mover, rival, reach(mover, free), reach(rival, free)};
    }
    Cells free() const { return ours | theirs; }
    Cells contested() const { return ours & theirs; }
    Front passed() const { return {rival, mover, theirs, ours}; }
};

// All are still seen from the side that has just moved.
struct Children {
    using Sets = std::array<Cells, kMaxMoves>;

    Children(const Front& front, const Moves& moves);

    alignas(32) Sets ours, theirs;              // within reach
    alignas(32) Sets our_slides, their_slides;  // one slide away
    alignas(32) Sets our_near, their_near;      // strictly nearer to that side, by a slide and then steps
};

}  // namespace fishcore
