// Many games between computer players, from the start for a simulation or from the middle for advice.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "familie/computer.h"
#include "familie/table.h"

namespace fishcore::familie {

struct Tally {
    std::array<int, kColours> wins{};
    std::map<int, int> lengths;  // turns -> games
};

// Plays games number `begin` to `end` of the series of `seed`, each with the unseen tiles shuffled anew and with
// `action`, if any, played first. A game depends on its number alone, so a series may be split in any way.
Tally play_out(const Table& start, std::optional<int> action, const std::vector<Computer>& computers,
               std::uint64_t seed, int begin, int end);

}  // namespace fishcore::familie
