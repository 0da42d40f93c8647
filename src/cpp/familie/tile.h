// The tiles of Familie Fisch, and sets of the spots where they lie.
#pragma once

#include <bit>
#include <cstdint>

namespace fishcore::familie {

inline constexpr int kColours = 4;  // player n has colour n
inline constexpr int kMostBabies = 9;
inline constexpr int kMostSpots = 64;

// A fish is 16 * colour + babies, with no babies for a Papa. Mamas never lie on the table.
using Tile = std::uint8_t;
inline constexpr Tile kPredator = 16 * kColours;
inline constexpr int kTileKinds = kPredator + 1;

constexpr Tile fish(int colour, int babies) { return static_cast<Tile>(16 * colour + babies); }
constexpr Tile papa(int colour) { return fish(colour, 0); }
constexpr int colour_of(Tile tile) { return tile / 16; }  // kColours for a predator
constexpr int babies_on(Tile tile) { return tile % 16; }

using Spots = std::uint64_t;

constexpr Spots only(int spot) { return Spots{1} << static_cast<unsigned>(spot); }
constexpr int lowest(Spots spots) { return std::countr_zero(spots); }
constexpr bool several(Spots spots) { return (spots & (spots - 1)) != 0; }

}  // namespace fishcore::familie
