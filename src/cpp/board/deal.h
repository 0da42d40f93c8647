// New games. A seed gives the same board on every platform and in every release.
#pragma once

#include <cstdint>

#include "board/position.h"

namespace fishcore {

struct Setup {
    Rules rules = Rules::kClassic;
    int players = 2;
    int first_row = 8;
    bool even = false;
};

Position deal(const Setup& setup, std::uint64_t seed);

}  // namespace fishcore
