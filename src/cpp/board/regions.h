// Once placing has ended, the ice falls into regions that cannot affect each other.
#pragma once

#include "board/geometry.h"

namespace fishcore {

// Connected free floes with the penguins that touch them. A penguin joins all the floes around it.
struct Region {
    Bitboard floes;
    Bitboard penguins;
};

// All regions that hold one of `floes`, which must be whole connected areas.
inline Region regions_of_areas(Bitboard floes, Bitboard free, Bitboard penguins) {
    for (;;) {
        const Bitboard touching = around(floes) & penguins;
        const Bitboard beyond = around(touching) & free & ~floes;
        if (beyond == 0) return {floes, touching};
        floes |= flood_fill(beyond, free);
    }
}

// Removes one region from `rest`, all of whose floes must be within reach of its penguins.
inline Region take_region(Region& rest) {
    const Region region = regions_of_areas(flood_fill(lowest(rest.floes), rest.floes), rest.floes, rest.penguins);
    rest.floes ^= region.floes;
    rest.penguins ^= region.penguins;
    return region;
}

}  // namespace fishcore
