#include "familie/computer.h"

#include <algorithm>
#include <stdexcept>

#include "familie/plans.h"

namespace fishcore::familie {

Computer::Computer(int recall, bool cunning) : retention_{1U << 31U}, cunning_(cunning) {
    if (recall < 0 || recall > kPerfect) throw std::invalid_argument("recall is out of range");
    while (recall < kPerfect && retention_.back() > 0) {
        retention_.push_back(static_cast<std::uint32_t>(std::uint64_t{retention_.back()} * recall / kPerfect));
    }
}

Spots Computer::remembered(const Table& table, std::uint64_t seed) const {
    const int oldest = static_cast<int>(retention_.size()) - 1;
    if (oldest == 0) return table.seen();
    Spots spots = 0;
    for (Spots left = table.seen(); left != 0; left &= left - 1) {
        const int flip = table.last_flip_of(lowest(left));
        const int age = std::min(table.turns() - flip / 2, oldest);
        // Each sighting draws one number, which the falling retention passes once and for all.
        spots |= (SplitMix64::at(seed, flip) >> 33U < retention_[age]) ? only(lowest(left)) : 0;
    }
    return spots;
}

int Computer::choose(const Table& table, std::uint64_t seed) const {
    if (table.step() == Step::kTake) return best_aside(table);
    // A sequence for each moment of the game, apart from the one that decides what is forgotten.
    Random random(SplitMix64::at(~seed + static_cast<std::uint64_t>(table.step()), table.flips()));
    if (table.step() == Step::kMove) return random.one_of(table.vacant());
    return choose_flip(table, remembered(table, seed), cunning_, random);
}

}  // namespace fishcore::familie
