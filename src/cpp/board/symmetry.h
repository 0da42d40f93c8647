// The images of a position that are the same game: mirrored, upside down, and both.
#pragma once

#include <vector>

#include "board/position.h"

namespace fishcore {

struct Symmetry {
    static constexpr std::uint8_t kNowhere = 255;

    Position position;
    std::array<std::uint8_t, kCells> cells;  // where each floe went; kNowhere for water
};

// Those that fit within the position's size, itself first. A position that is its own image is listed each time.
std::vector<Symmetry> symmetries(const Position& position);

}  // namespace fishcore
