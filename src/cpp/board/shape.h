#pragma once

#include <array>

#include "board/geometry.h"

namespace fishcore {

// For each direction, clockwise from the east: the cells that have one of `free` on that side.
template <class Set>
FISHCORE_INLINE std::array<Set, 6> sides_of(Set free) {
    const Set east = (free >> 1) & ~kColumnH;
    const Set west = (free << 1) & ~kColumnA;
    const Set right = (free & ~kLeftRows) | (east & kLeftRows);
    const Set left = (free & kLeftRows) | (west & ~kLeftRows);
    return {east, right >> 8, left >> 8, west, left << 8, right << 8};
}

// The weak spots of the ice, as far as each floe's six neighbours show them.
template <class Set>
struct Shape {
    FISHCORE_INLINE explicit Shape(Set free) {
        const std::array<Set, 6> sides = sides_of(free);
        Set one_side = 0;
        Set one_arc = 0;
        for (int i = 0; i < 6; ++i) {
            const Set arc = without(sides[i], sides[(i + 1) % 6]);
            forks = forks | (one_arc & arc);
            one_arc = one_arc | arc;
            open = open | (one_side & sides[i]);
            one_side = one_side | sides[i];
        }
        necks = free & forks;
        dead_ends = without(free, open);
    }

    Set forks = 0;  // cells whose free neighbours do not all hang together
    Set open = 0;   // cells with two or more free neighbours
    Set necks;      // floes that are forks
    Set dead_ends;  // floes that are not open
};

}  // namespace fishcore
