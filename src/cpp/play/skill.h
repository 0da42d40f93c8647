#pragma once

#include <cstdint>

#include "runtime/transposition_table.h"

namespace fishcore {

// Seeded errors in judging the first move. Small ones vary the play; large ones make a weak player, who takes moves
// that look nearly as good as the best.
struct Skill {
    static constexpr Value kSlight = kFish / 16;

    std::uint64_t seed = 0;
    Value size = 0;

    bool careless() const { return size > kSlight; }

    // Between -size and size, and mostly near 0.
    Value error(const State& state, Move move) const {
        const std::uint64_t random = Key<3>{{seed, state.free, move.ends()}}.hash();
        return static_cast<Value>((random >> 56) + (random >> 48 & 255) - 255) * size / 255;
    }
};

}  // namespace fishcore
