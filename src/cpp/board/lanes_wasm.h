#pragma once

#include "board/geometry.h"

namespace fishcore {

class Lanes {
  public:
    static constexpr int kSize = 4;

    Lanes() = default;
    Lanes(Bitboard all) : low_(wasm_u64x2_splat(all)), high_(low_) {}  // NOLINT(*-explicit-constructor)
    explicit Lanes(const Four& cells)
        : Lanes(wasm_u64x2_make(cells[0], cells[1]), wasm_u64x2_make(cells[2], cells[3])) {}

    static Lanes load(const void* from) {
        return {wasm_v128_load(from), wasm_v128_load(static_cast<const char*>(from) + 16)};
    }
    void store(void* to) const {
        wasm_v128_store(to, low_);
        wasm_v128_store(static_cast<char*>(to) + 16, high_);
    }
    Four unpack() const {
        Four cells;
        store(cells.data());
        return cells;
    }
    bool any() const { return wasm_v128_any_true(low_ | high_); }

    friend Lanes operator&(Lanes a, Lanes b) { return {a.low_ & b.low_, a.high_ & b.high_}; }
    friend Lanes operator|(Lanes a, Lanes b) { return {a.low_ | b.low_, a.high_ | b.high_}; }
    friend Lanes operator^(Lanes a, Lanes b) { return {a.low_ ^ b.low_, a.high_ ^ b.high_}; }
    friend Lanes operator+(Lanes a, Lanes b) {
        return {wasm_i64x2_add(a.low_, b.low_), wasm_i64x2_add(a.high_, b.high_)};
    }
    friend Lanes without(Lanes a, Lanes b) { return {a.low_ & ~b.low_, a.high_ & ~b.high_}; }
    Lanes operator<<(int n) const { return {wasm_i64x2_shl(low_, n), wasm_i64x2_shl(high_, n)}; }
    Lanes operator>>(int n) const { return {wasm_u64x2_shr(low_, n), wasm_u64x2_shr(high_, n)}; }

    friend Lanes widened(Lanes cells) { return cells | around(cells); }
    Lanes merged() const { return *this | others(); }
    Lanes others() const {
        const Lanes next(wasm_i64x2_shuffle(low_, low_, 1, 0), wasm_i64x2_shuffle(high_, high_, 1, 0));
        return next | Lanes(high_ | next.high_, low_ | next.low_);
    }

    Lanes tally() const { return {wasm_i8x16_popcnt(low_), wasm_i8x16_popcnt(high_)}; }
    Lanes total() const {
        const auto quarters = [](v128_t half) {
            return wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(half));
        };
        const Lanes sums(quarters(low_), quarters(high_));
        return (sums + (sums << 32)) >> 32;
    }
    // A total fits the low half of its lane, and 32 bits are quicker to compare than 64.
    friend unsigned above(Lanes a, Lanes b) { return wasm_i32x4_bitmask(wasm_i32x4_gt(a.halves(), b.halves())); }
    friend Lanes smaller(Lanes a, Lanes b) {
        return {wasm_u32x4_min(a.low_, b.low_), wasm_u32x4_min(a.high_, b.high_)};
    }

  private:
    Lanes(v128_t low, v128_t high) : low_(low), high_(high) {}
    v128_t halves() const { return wasm_i32x4_shuffle(low_, high_, 0, 2, 4, 6); }

    v128_t low_;
    v128_t high_;
};

}  // namespace fishcore
