// New games. A seed gives the same board on every platform and in every release.
#pragma once

#include <cstdint>
#include <optional>

#include "board/position.h"

namespace fishcore {

// How many floes have one, two and three fish.
using Mix = std::array<int, 3>;

struct Setup {
    Rules rules = Rules::kClassic;
    int players = 2;
    int first_row = 8;
    bool even = false;
    std::optional<Size> size{};     // else the box's outline
    std::optional<int> penguins{};  // for each player; else as many as the box gives them
    int holes = 0;
    std::optional<Mix> mix{};  // else the box's proportions
};

// Throws std::invalid_argument if the mix does not fit the board, its penguins or `even`.
Position deal(const Setup& setup, std::uint64_t seed);

}  // namespace fishcore
