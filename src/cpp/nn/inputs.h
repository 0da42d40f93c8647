// The inputs of a network for several things at once, each a count of floes, fish or penguins.
#pragma once

#include "board/lanes.h"
#include "board/state.h"
#include "nn/layer.h"

namespace fishcore {

template <class Set>
concept LaneSet = requires { Set::kSize; };

template <LaneSet Set>
FISHCORE_INLINE Set count(Set cells) {
    return cells.tally().total();
}

template <LaneSet Set>
FISHCORE_INLINE Set fish_on(Set floes, const Ice& ice) {
    const Set rich = (floes & ice.more[1]).tally();
    return (floes.tally() + (floes & ice.more[0]).tally() + rich + rich).total();
}

// A count may be negative: it is kept in the low 16 bits of its lane.
FISHCORE_INLINE ChildLanes number(int all) { return Bitboard{static_cast<std::uint16_t>(all)}; }
FISHCORE_INLINE ChildLanes minus(ChildLanes a, ChildLanes b) { return (a + (b ^ number(-1)) + number(1)) & number(-1); }

template <int Size, class Set = Lanes>
class Counts {
  public:
    static constexpr int kStride = 4 * Set::kSize;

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
    static FISHCORE_INLINE void pack(std::int16_t* to, Set a, Set b, Set c, Set d, Rest... rest) {
        (a | b << 16 | c << 32 | d << 48).store(to);
        if constexpr (sizeof...(rest) != 0) pack(to + kStride, rest...);
    }

    alignas(sizeof(Set)) Activations<Size * Set::kSize> inputs_;
};

}  // namespace fishcore
