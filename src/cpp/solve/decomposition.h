// Ways to take a small game out of a position, to be valued on its own.
#pragma once

#include "solve/node.h"

namespace fishcore {

struct Decomposition {
    Bitboard aside = 0;  // whole areas, some contested; 0 if there is no split
    Bitboard link = 0;   // a penguin of the mover's that touches floes on both sides, and must be given to one

    // The one that takes most out of the fight. A penguin of the rival's never links, as the rival would choose.
    static Decomposition best_of(const Node& node);
};

}  // namespace fishcore
