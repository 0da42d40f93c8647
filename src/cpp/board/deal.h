// New games. A seed gives the same board on every platform and in every release.
#pragma once

#include <cstdint>
#include <optional>

#include "board/position.h"

namespace fishcore {

struct Setup {
    Rules rules = Rules::kClassic;
    int players = 2;
    int first_row = 8;
    bool even = false;
    std::optional<Size> size{};     // else the box's outline
    std::optional<int> penguins{};  // for each player; else as many as the box gives them
    int holes = 0;
};

// Throws std::invalid_argument if the board has too few one-fish floes for the penguins.
Position deal(const Setup& setup, std::uint64_t seed);

}  // namespace fishcore
