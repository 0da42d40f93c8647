#pragma once

#include "board/geometry.h"

namespace fishcore {

class Lanes {
  public:
    static constexpr int kSize = 4;

    Lanes() = default;
    Lanes(Bitboard all) : low_(vdupq_n_u64(all)), high_(low_) {}  // NOLINT(*-explicit-constructor)
    explicit Lanes(const Four& cells) : Lanes(load(cells.data())) {}

    static Lanes load(const void* from) {
        const auto* bytes = static_cast<const std::uint8_t*>(from);
        return {vreinterpretq_u64_u8(vld1q_u8(bytes)), vreinterpretq_u64_u8(vld1q_u8(bytes + 16))};
    }
    void store(void* to) const {
        auto* bytes = static_cast<std::uint8_t*>(to);
        vst1q_u8(bytes, vreinterpretq_u8_u64(low_));
        vst1q_u8(bytes + 16, vreinterpretq_u8_u64(high_));
    }
    Four unpack() const {
        Four cells;
        store(cells.data());
        return cells;
    }
    bool any() const { return vmaxvq_u32(vreinterpretq_u32_u64(vorrq_u64(low_, high_))) != 0; }

    friend Lanes operator&(Lanes a, Lanes b) { return {vandq_u64(a.low_, b.low_), vandq_u64(a.high_, b.high_)}; }
    friend Lanes operator|(Lanes a, Lanes b) { return {vorrq_u64(a.low_, b.low_), vorrq_u64(a.high_, b.high_)}; }
    friend Lanes operator^(Lanes a, Lanes b) { return {veorq_u64(a.low_, b.low_), veorq_u64(a.high_, b.high_)}; }
    friend Lanes operator+(Lanes a, Lanes b) { return {vaddq_u64(a.low_, b.low_), vaddq_u64(a.high_, b.high_)}; }
    friend Lanes without(Lanes a, Lanes b) { return {vbicq_u64(a.low_, b.low_), vbicq_u64(a.high_, b.high_)}; }
    Lanes operator<<(int n) const { return {vshlq_u64(low_, vdupq_n_s64(n)), vshlq_u64(high_, vdupq_n_s64(n))}; }
    Lanes operator>>(int n) const { return *this << -n; }

    // A row is a byte, so shifting bytes loses what would wrap round.
    friend Lanes widened(Lanes cells) {
        return cells.each([](uint64x2_t half) {
            const uint8x16_t rows = vreinterpretq_u8_u64(half);
            const uint64x2_t east = vorrq_u64(half, vreinterpretq_u64_u8(vshlq_n_u8(rows, 1)));
            const uint64x2_t west = vorrq_u64(half, vreinterpretq_u64_u8(vshrq_n_u8(rows, 1)));
            const uint64x2_t between_rows = vbslq_u64(vdupq_n_u64(kLeftRows), west, east);
            return vorrq_u64(vorrq_u64(east, west),
                             vorrq_u64(vshlq_n_u64(between_rows, 8), vshrq_n_u64(between_rows, 8)));
        });
    }

    Lanes merged() const { return *this | others(); }
    Lanes others() const {
        const Lanes next = each([](uint64x2_t half) { return vextq_u64(half, half, 1); });
        return next | Lanes(vorrq_u64(high_, next.high_), vorrq_u64(low_, next.low_));
    }

    Lanes tally() const {
        return each([](uint64x2_t half) { return vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(half))); });
    }
    Lanes total() const {
        return each([](uint64x2_t half) { return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(half)))); });
    }
    friend unsigned above(Lanes a, Lanes b) {
        const Lanes bits = Lanes(vcgtq_u64(a.low_, b.low_), vcgtq_u64(a.high_, b.high_)) & Lanes(Four{1, 2, 4, 8});
        return static_cast<unsigned>(vaddvq_u64(vorrq_u64(bits.low_, bits.high_)));
    }
    friend Lanes smaller(Lanes a, Lanes b) {
        return {vbslq_u64(vcgtq_u64(a.low_, b.low_), b.low_, a.low_),
                vbslq_u64(vcgtq_u64(a.high_, b.high_), b.high_, a.high_)};
    }

  private:
    Lanes(uint64x2_t low, uint64x2_t high) : low_(low), high_(high) {}
    template <class Half>
    FISHCORE_INLINE Lanes each(Half half) const {
        return {half(low_), half(high_)};
    }

    uint64x2_t low_;
    uint64x2_t high_;
};

}  // namespace fishcore
