// The boards of fishcore.deal, at the speed that a batch uses them up. A test holds the two to the same boards.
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
