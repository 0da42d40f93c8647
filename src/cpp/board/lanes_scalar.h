#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "board/geometry.h"

namespace fishcore {

class Lanes {
  public:
    static constexpr int kSize = 4;

    Lanes() = default;
    Lanes(Bitboard all) : v_{all, all, all, all} {}  // NOLINT(*-explicit-constructor)
    explicit Lanes(const Four& cells) : v_(cells) {}

    static Lanes load(const void* from) {
        Four cells;
        std::memcpy(cells.data(), from, sizeof cells);
        return Lanes(cells);
    }
    void store(void* to) const { std::memcpy(to, v_.data(), sizeof v_); }
    Four unpack() const { return v_; }
    bool any() const { return (v_[0] | v_[1] | v_[2] | v_[3]) != 0; }

    friend Lanes operator&(Lanes a, Lanes b) {
        return each([&](int i) { return a.v_[i] & b.v_[i]; });
    }
    friend Lanes operator|(Lanes a, Lanes b) {
        return each([&](int i) { return a.v_[i] | b.v_[i]; });
    }
    friend Lanes operator^(Lanes a, Lanes b) {
        return each([&](int i) { return a.v_[i] ^ b.v_[i]; });
    }
    friend Lanes operator+(Lanes a, Lanes b) {
        return each([&](int i) { return a.v_[i] + b.v_[i]; });
    }
    friend Lanes without(Lanes a, Lanes b) {
        return each([&](int i) { return a.v_[i] & ~b.v_[i]; });
    }
    Lanes operator<<(int n) const {
        return each([&](int i) { return v_[i] << n; });
    }
    Lanes operator>>(int n) const {
        return each([&](int i) { return v_[i] >> n; });
    }

    friend Lanes widened(Lanes cells) { return cells | around(cells); }
    // The union of all four, in every lane.
    Lanes merged() const { return v_[0] | v_[1] | v_[2] | v_[3]; }

    // In each lane, the union of the other three.
    Lanes others() const {
        return each([&](int i) { return v_[i ^ 1] | v_[i ^ 2] | v_[i ^ 3]; });
    }
    // Counts in each lane, which `total` finishes. Tallies may be added while they stay below 256 for each row.
    Lanes tally() const {
        return each([&](int i) { return static_cast<Bitboard>(count(v_[i])); });
    }
    Lanes total() const { return *this; }
    // These two compare totals. `above` gives a bit for each lane.
    friend unsigned above(Lanes a, Lanes b) {
        unsigned lanes = 0;
        for (int i = 0; i < kSize; ++i) lanes |= (a.v_[i] > b.v_[i] ? 1U : 0U) << i;
        return lanes;
    }
    friend Lanes smaller(Lanes a, Lanes b) {
        return each([&](int i) { return std::min(a.v_[i], b.v_[i]); });
    }

  private:
    template <class Lane>
    static FISHCORE_INLINE Lanes each(Lane lane) {
        return Lanes(Four{lane(0), lane(1), lane(2), lane(3)});
    }
    Four v_;
};

}  // namespace fishcore
