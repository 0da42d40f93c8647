#pragma once

#include "board/regions.h"
#include "board/shape.h"

namespace fishcore {

// The order of two penguins' slides matters only when one passes over a floe that the other lands on later. If nobody
// can pass over any target of a penguin, it may as well make its next slide now: a route through its neighbour is one
// that it can take over. Passing along the penguin's own line does not count, as that sinks a floe between it and the
// target. Returns 0 if there is no such penguin. Slides may also start or end in `hub`.
inline Bitboard penguin_in_nobodys_way(Region region, Bitboard hub = 0) {
    const std::array<Bitboard, 6> sides = sides_of(region.floes | region.penguins | hub);
    const std::array<Bitboard, 3> passable{sides[0] & sides[3], sides[1] & sides[4], sides[2] & sides[5]};
    Bitboard chosen = 0;
    int fewest = kCells;
    for (Bitboard penguins = region.penguins; penguins != 0;) {
        const int cell = pop_lsb(penguins);
        Bitboard crossed = 0;
        for (int line = 0; line < 3; ++line)
            crossed |= passable[line] & ~(kCompass[cell].down[line] | kCompass[cell].up[line]);
        const Bitboard targets = slides(cell, region.floes);
        if (count(targets) >= fewest || (targets & crossed) != 0) continue;
        chosen = bit(cell);
        fewest = count(targets);
    }
    return chosen;
}

}  // namespace fishcore
