#pragma once

#include "board/geometry.h"

namespace fishcore {

class Lanes {
  public:
    static constexpr int kSize = 4;

    Lanes() = default;
    Lanes(Bitboard all) : v_(_mm256_set1_epi64x(static_cast<long long>(all))) {}  // NOLINT(*-explicit-constructor)
    explicit Lanes(const Four& c)
        : v_(_mm256_setr_epi64x(static_cast<long long>(c[0]), static_cast<long long>(c[1]),
                                static_cast<long long>(c[2]), static_cast<long long>(c[3]))) {}

    static Lanes load(const void* from) { return Lanes(_mm256_loadu_si256(static_cast<const __m256i*>(from))); }
    void store(void* to) const { _mm256_storeu_si256(static_cast<__m256i*>(to), v_); }
    Four unpack() const { return std::bit_cast<Four>(v_); }
    bool any() const { return _mm256_testz_si256(v_, v_) == 0; }

    friend Lanes operator&(Lanes a, Lanes b) { return Lanes(_mm256_and_si256(a.v_, b.v_)); }
    friend Lanes operator|(Lanes a, Lanes b) { return Lanes(_mm256_or_si256(a.v_, b.v_)); }
    friend Lanes operator^(Lanes a, Lanes b) { return Lanes(_mm256_xor_si256(a.v_, b.v_)); }
    friend Lanes operator+(Lanes a, Lanes b) { return Lanes(_mm256_add_epi64(a.v_, b.v_)); }
    friend Lanes without(Lanes a, Lanes b) { return Lanes(_mm256_andnot_si256(b.v_, a.v_)); }
    Lanes operator<<(int n) const { return Lanes(_mm256_slli_epi64(v_, n)); }
    Lanes operator>>(int n) const { return Lanes(_mm256_srli_epi64(v_, n)); }

    friend Lanes widened(Lanes cells) {
        const Lanes east = cells | Lanes(_mm256_add_epi8(cells.v_, cells.v_));
        const Lanes west = cells | without(cells >> 1, kColumnH);
        const Lanes between_rows(_mm256_blendv_epi8(east.v_, west.v_, Lanes(kLeftRows).v_));
        return east | west | (between_rows << 8) | (between_rows >> 8);
    }

    Lanes merged() const {
        const __m256i pairs = _mm256_or_si256(v_, _mm256_shuffle_epi32(v_, 0x4e));
        return Lanes(_mm256_or_si256(pairs, _mm256_permute4x64_epi64(pairs, 0x4e)));
    }

    Lanes others() const {
        const __m256i next = _mm256_shuffle_epi32(v_, 0x4e);
        return Lanes(_mm256_or_si256(next, _mm256_permute4x64_epi64(_mm256_or_si256(v_, next), 0x4e)));
    }

#if defined(FISHCORE_AVX512)
    Lanes tally() const { return Lanes(_mm256_popcnt_epi64(v_)); }
    Lanes total() const { return *this; }
#else
    Lanes tally() const {
        const __m256i bits = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        const Lanes nibbles = Bitboard{0x0f0f0f0f0f0f0f0f};
        return Lanes(_mm256_shuffle_epi8(bits, (*this & nibbles).v_)) +
               Lanes(_mm256_shuffle_epi8(bits, (*this >> 4 & nibbles).v_));
    }
    Lanes total() const { return Lanes(_mm256_sad_epu8(v_, _mm256_setzero_si256())); }
#endif
    friend unsigned above(Lanes a, Lanes b) {
        return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi64(a.v_, b.v_)));
    }
    friend Lanes smaller(Lanes a, Lanes b) { return Lanes(_mm256_min_epu32(a.v_, b.v_)); }

  private:
    explicit Lanes(__m256i v) : v_(v) {}
    __m256i v_;
};

}  // namespace fishcore
