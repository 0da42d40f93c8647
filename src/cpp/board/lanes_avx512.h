#pragma once

#include "board/geometry.h"

namespace fishcore {

class ChildLanes {
  public:
    static constexpr int kSize = 8;

    ChildLanes() = default;
    ChildLanes(Bitboard all) : v_(_mm512_set1_epi64(static_cast<long long>(all))) {}  // NOLINT(*-explicit-constructor)

    static ChildLanes load(const void* from) { return ChildLanes(_mm512_loadu_si512(from)); }
    void store(void* to) const { _mm512_storeu_si512(to, v_); }
    bool any() const { return _mm512_test_epi64_mask(v_, v_) != 0; }

    // The first eight of `cells`, one to a lane. Lanes left over get the first cell of the board.
    static ChildLanes singled_out(Bitboard cells) {
        const __m512i one_bit_each =
            _mm512_sllv_epi64(ChildLanes(1).v_, _mm512_cvtepu8_epi64(_mm512_castsi512_si128(_mm512_maskz_compress_epi8(
                                                    cells, _mm512_loadu_si512(kNumbers.data())))));
        return ChildLanes(one_bit_each);
    }

    friend ChildLanes operator&(ChildLanes a, ChildLanes b) { return ChildLanes(_mm512_and_si512(a.v_, b.v_)); }
    friend ChildLanes operator|(ChildLanes a, ChildLanes b) { return ChildLanes(_mm512_or_si512(a.v_, b.v_)); }
    friend ChildLanes operator^(ChildLanes a, ChildLanes b) { return ChildLanes(_mm512_xor_si512(a.v_, b.v_)); }
    friend ChildLanes operator+(ChildLanes a, ChildLanes b) { return ChildLanes(_mm512_add_epi64(a.v_, b.v_)); }
    friend ChildLanes without(ChildLanes a, ChildLanes b) { return ChildLanes(_mm512_andnot_si512(b.v_, a.v_)); }
    ChildLanes operator<<(int n) const { return ChildLanes(_mm512_slli_epi64(v_, n)); }
    ChildLanes operator>>(int n) const { return ChildLanes(_mm512_srli_epi64(v_, n)); }

    friend ChildLanes widened(ChildLanes cells) {
        constexpr int kFirstOrSecondWithoutThird = 0xf4;
        constexpr int kSecondIfFirstElseThird = 0xca;
        constexpr int kAny = 0xfe;
        const __m512i east = _mm512_or_si512(cells.v_, _mm512_add_epi8(cells.v_, cells.v_));
        const __m512i west =
            _mm512_ternarylogic_epi64(cells.v_, (cells >> 1).v_, ChildLanes(kColumnH).v_, kFirstOrSecondWithoutThird);
        const ChildLanes between_rows(
            _mm512_ternarylogic_epi64(ChildLanes(kLeftRows).v_, west, east, kSecondIfFirstElseThird));
        return ChildLanes(_mm512_ternarylogic_epi64(_mm512_or_si512(east, west), (between_rows << 8).v_,
                                                    (between_rows >> 8).v_, kAny));
    }

    ChildLanes tally() const { return ChildLanes(_mm512_popcnt_epi64(v_)); }
    ChildLanes total() const { return *this; }
    friend unsigned above(ChildLanes a, ChildLanes b) { return _mm512_cmpgt_epu64_mask(a.v_, b.v_); }
    friend ChildLanes smaller(ChildLanes a, ChildLanes b) { return ChildLanes(_mm512_min_epu64(a.v_, b.v_)); }

  private:
    static constexpr auto kNumbers = [] {
        std::array<std::uint8_t, kCells> numbers{};
        for (int cell = 0; cell < kCells; ++cell) numbers[cell] = static_cast<std::uint8_t>(cell);
        return numbers;
    }();

    explicit ChildLanes(__m512i v) : v_(v) {}
    __m512i v_;
};

}  // namespace fishcore
