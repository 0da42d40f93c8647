// Seeded chance that is the same on every platform.
#pragma once

#include <cstdint>

namespace fishcore {

// The standard library's distributions differ between platforms, and a seed's game must not.
class SplitMix64 {
  public:
    explicit SplitMix64(std::uint64_t seed) : seed_(seed) {}

    // The number at `index` in the sequence of `seed`, without drawing those before it.
    static std::uint64_t at(std::uint64_t seed, std::uint64_t index) {
        std::uint64_t bits = seed + (index + 1) * kStep;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t bits() { return at(seed_, drawn_++); }

    // The seed of the numbers that are still to come.
    std::uint64_t state() const { return seed_ + drawn_ * kStep; }

    // The top word of bits() * limit.
    int below(int limit) {
        const std::uint64_t roll = bits();
        const auto factor = static_cast<std::uint64_t>(limit);
        return static_cast<int>(((roll >> 32) * factor + (((roll & 0xffffffff) * factor) >> 32)) >> 32);
    }

  private:
    static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

    std::uint64_t seed_;
    std::uint64_t drawn_ = 0;
};

}  // namespace fishcore
