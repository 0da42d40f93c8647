// What a learner is given: a position as 8x8 planes, and the reward at the end. docs/environments.md has the layout.
#pragma once

#include <array>
#include <cstdint>

#include "board/position.h"

namespace fishcore {

using Feature = std::int16_t;  // a byte could not hold 256 fish

inline constexpr int kSharedPlanes = 6;
inline constexpr int kPlanesEach = 5;

constexpr int planes_for(int players) { return kSharedPlanes + kPlanesEach * players; }

void write_observation(const Position& position, int observer, Feature* planes);

// They sum to zero: a sole winner gets 1, and all get 0 until the game is over.
std::array<double, kMaxPlayers> rewards_of(const Position& position);

}  // namespace fishcore
