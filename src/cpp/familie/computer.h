// Computer players. A choice depends on the table and a seed alone, so they keep nothing between calls.
#pragma once

#include <cstdint>
#include <vector>

#include "familie/table.h"

namespace fishcore::familie {

class Computer {
  public:
    static constexpr int kPerfect = 1000;

    // `recall` is the chance, in thousandths, that a tile in mind is still there a turn later.
    // A cunning player turns predators over on purpose even when it need not.
    Computer(int recall, bool cunning);

    // One of table.actions(). The game must not be over.
    int choose(const Table& table, std::uint64_t seed) const;

    // The seen spots whose tiles this player has in mind. One that it forgets stays forgotten until it is flipped.
    Spots remembered(const Table& table, std::uint64_t seed) const;

  private:
    std::vector<std::uint32_t> retention_;  // by age in turns, out of 2^31; the last holds for all older ones
    bool cunning_;
};

}  // namespace fishcore::familie
