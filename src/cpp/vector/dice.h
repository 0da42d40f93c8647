// Seeded chance that is the same on every platform.
#pragma once

#include <cstdint>

namespace fishcore {

// SplitMix64.
class Dice {
  public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    // The top word of bits() * limit.
    int below(int limit) {
        const std::uint64_t roll = bits();
        const auto factor = static_cast<std::uint64_t>(limit);
        return static_cast<int>(((roll >> 32) * factor + (((roll & 0xffffffff) * factor) >> 32)) >> 32);
    }

  private:
    std::uint64_t state_;
};

}  // namespace fishcore
