// Relaxed games. Sliding is compulsory, so a slide in a private region is a waiting move and the region cannot simply
// be cashed in. It can be for a bound: cash in every private region, and let one side, if it had any, pass at will.
// That side does at least as well as in the real game, where its opponent can treat each private slide as a pass.
#pragma once

#include <cstdint>

namespace fishcore {

// Which side a game favours, seen from the side whose margin is asked for.
enum class Favour : std::uint8_t {
    kNobody,  // the real game
    kUs,      // its value is an upper bound
    kThem,    // its value is a lower bound
};

constexpr Favour flipped(Favour favour) {
    if (favour == Favour::kNobody) return favour;
    return favour == Favour::kUs ? Favour::kThem : Favour::kUs;
}

}  // namespace fishcore
