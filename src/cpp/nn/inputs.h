// The inputs of a network for four things at once, each a count of floes, fish or penguins.
#pragma once

#include "board/lanes.h"
#include "board/state.h"
#include "nn/layer.h"

namespace fishcore {

FISHCORE_INLINE Lanes count(Lanes cells) { return cells.tally().total(); }

FISHCORE_INLINE Lanes fish_on(Lanes floes, const Ice& ice) {
    const Lanes rich = (floes & ice.more[1]).tally();
    return (floes.tally() + (floes & ice.more[0]).tally() + rich + rich).total();
}

// A count may be negative: it is kept in the low 16 bits of its lane.
FISHCORE_INLINE Lanes number(int all) { return Bitboard{static_cast<std::uint16_t>(all)}; }
FISHCORE_INLINE Lanes minus(Lanes a, Lanes b) { return (a + (b ^ number(-1)) + number(1)) & number(-1); }

template <int Size>
class Counts {
  public:
    static constexpr int kStride = 4 * kLanes;

    // Each lane must hold a number that fits 16 bits.
    template <class... Numbers>
    FISHCORE_INLINE void fill(Numbers... numbers) {
        static_assert(sizeof...(numbers) == Size);
        pack(inputs_.data(), numbers...);
    }

    // The inputs for one lane, in fours that start kStride apart.
    const std::int16_t* of(int lane) const { return &inputs_[4 * lane]; }
    int at(int lane, int i) const { return of(lane)[i / 4 * kStride + i % 4]; }

  private:
    static_assert(std::endian::native == std::endian::little);

    template <class... Rest>
    static FISHCORE_INLINE void pack(std::int16_t* to, Lanes a, Lanes b, Lanes c, Lanes d, Rest... rest) {
        (a | b << 16 | c << 32 | d << 48).store(to);
        if constexpr (sizeof...(rest) != 0) pack(to + kStride, rest...);
    }

    alignas(32) Activations<Size * kLanes> inputs_;
};

}  // namespace fishcore
