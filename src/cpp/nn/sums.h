// Sixteen running sums of a layer, with the same results on every CPU path.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "platform.h"

namespace fishcore {

// NOLINTBEGIN(*-avoid-c-arrays): std::array drops a vector type's alignment attribute
class Sums {
  public:
    static constexpr int kSize = 16;

    Sums() = default;
    // A vector at a time, since a copy of the whole would go through the stack.
    FISHCORE_INLINE explicit Sums(const std::int32_t* biases) {
        FISHCORE_UNROLL
        for (std::size_t k = 0; k < std::size(sums_); ++k)
            std::memcpy(&sums_[k], biases + k * kSize / std::size(sums_), sizeof sums_[k]);
    }

    // `add` takes two inputs, and their two weights for each sum. `rectify` cuts the sums off at 0 and at the cap.
#if defined(FISHCORE_AVX512)
    static constexpr int kInRegisters = 8;

    FISHCORE_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
        __m512i row = _mm512_loadu_si512(weights);
        FISHCORE_KEEP_IN_REGISTER(row);  // or GCC loads it again for each set of inputs
        sums_[0] = Words(_mm512_dpwssd_epi32(__m512i(sums_[0]), _mm512_set1_epi32(pair_at(inputs)), row));
    }
    FISHCORE_INLINE void add(const Sums& other) {
        sums_[0] = Words(_mm512_add_epi32(__m512i(sums_[0]), __m512i(other.sums_[0])));
    }
    template <int Shift, int Cap>
    FISHCORE_INLINE void rectify(std::int16_t* out) const {
        const __m256i whole = _mm512_cvtsepi32_epi16(_mm512_srai_epi32(__m512i(sums_[0]), Shift));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                            _mm256_min_epi16(_mm256_max_epi16(whole, _mm256_setzero_si256()), _mm256_set1_epi16(Cap)));
    }

  private:
    using Words [[gnu::vector_size(64)]] = int;  // GCC copies an __m512i at every multiply-add
    Words sums_[1];
#elif defined(__AVX2__)
    static constexpr int kInRegisters = 4;

    FISHCORE_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
        const __m256i pair = _mm256_set1_epi32(pair_at(inputs));
        FISHCORE_UNROLL
        for (int k = 0; k < 2; ++k) {
            const __m256i row = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights) + k);
            sums_[k] = Words(_mm256_add_epi32(__m256i(sums_[k]), _mm256_madd_epi16(pair, row)));
        }
    }
    FISHCORE_INLINE void add(const Sums& other) {
        for (int k = 0; k < 2; ++k) sums_[k] = Words(_mm256_add_epi32(__m256i(sums_[k]), __m256i(other.sums_[k])));
    }
    template <int Shift, int Cap>
    FISHCORE_INLINE void rectify(std::int16_t* out) const {
        const __m256i packed = _mm256_packus_epi32(_mm256_srai_epi32(__m256i(sums_[0]), Shift),
                                                   _mm256_srai_epi32(__m256i(sums_[1]), Shift));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                            _mm256_min_epu16(_mm256_permute4x64_epi64(packed, 0xd8), _mm256_set1_epi16(Cap)));
    }

  private:
#if defined(FISHCORE_GNU_VECTORS)
    using Words [[gnu::vector_size(32)]] = int;  // as above
#else
    using Words = __m256i;
#endif
    Words sums_[2];
#elif defined(FISHCORE_X86)
    static constexpr int kInRegisters = 2;

    FISHCORE_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
        const __m128i pair = _mm_set1_epi32(pair_at(inputs));
        for (int k = 0; k < 4; ++k) {
            const __m128i row = _mm_loadu_si128(reinterpret_cast<const __m128i*>(weights) + k);
            sums_[k] = _mm_add_epi32(sums_[k], _mm_madd_epi16(pair, row));
        }
    }
    FISHCORE_INLINE void add(const Sums& other) {
        for (int k = 0; k < 4; ++k) sums_[k] = _mm_add_epi32(sums_[k], other.sums_[k]);
    }
    template <int Shift, int Cap>
    FISHCORE_INLINE void rectify(std::int16_t* out) const {
        for (int k = 0; k < 4; k += 2) {
            const __m128i packed =
                _mm_packs_epi32(_mm_srai_epi32(sums_[k], Shift), _mm_srai_epi32(sums_[k + 1], Shift));
            _mm_storeu_si128(reinterpret_cast<__m128i*>(out + 4 * k),
                             _mm_min_epi16(_mm_max_epi16(packed, _mm_setzero_si128()), _mm_set1_epi16(Cap)));
        }
    }

  private:
    __m128i sums_[4];
#elif defined(FISHCORE_NEON)
    static constexpr int kInRegisters = 4;

    FISHCORE_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
        for (int k = 0; k < 4; ++k) {
            const int16x4x2_t row = vld2_s16(weights + 8 * k);
            sums_[k] = vmlal_n_s16(vmlal_n_s16(sums_[k], row.val[0], inputs[0]), row.val[1], inputs[1]);
        }
    }
    FISHCORE_INLINE void add(const Sums& other) {
        for (int k = 0; k < 4; ++k) sums_[k] = vaddq_s32(sums_[k], other.sums_[k]);
    }
    template <int Shift, int Cap>
    FISHCORE_INLINE void rectify(std::int16_t* out) const {
        for (int k = 0; k < 4; ++k) {
            const uint16x4_t clamped = vmin_u16(vqmovun_s32(vshrq_n_s32(sums_[k], Shift)), vdup_n_u16(Cap));
            vst1_s16(out + 4 * k, vreinterpret_s16_u16(clamped));
        }
    }

  private:
    int32x4_t sums_[4];
#elif defined(FISHCORE_WASM)
    static constexpr int kInRegisters = 2;

    FISHCORE_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
        const v128_t pair = wasm_v128_load32_splat(inputs);
        for (int k = 0; k < 4; ++k)
            sums_[k] = wasm_i32x4_add(sums_[k], wasm_i32x4_dot_i16x8(pair, wasm_v128_load(weights + 8 * k)));
    }
    FISHCORE_INLINE void add(const Sums& other) {
        for (int k = 0; k < 4; ++k) sums_[k] = wasm_i32x4_add(sums_[k], other.sums_[k]);
    }
    template <int Shift, int Cap>
    FISHCORE_INLINE void rectify(std::int16_t* out) const {
        for (int k = 0; k < 4; k += 2) {
            const v128_t packed =
                wasm_u16x8_narrow_i32x4(wasm_i32x4_shr(sums_[k], Shift), wasm_i32x4_shr(sums_[k + 1], Shift));
            wasm_v128_store(out + 4 * k, wasm_u16x8_min(packed, wasm_u16x8_splat(Cap)));
        }
    }

  private:
    v128_t sums_[4];
#else
    static constexpr int kInRegisters = 2;

    FISHCORE_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
        for (int k = 0; k < kSize; ++k) sums_[k] += inputs[0] * weights[2 * k] + inputs[1] * weights[2 * k + 1];
    }
    FISHCORE_INLINE void add(const Sums& other) {
        for (int k = 0; k < kSize; ++k) sums_[k] += other.sums_[k];
    }
    template <int Shift, int Cap>
    FISHCORE_INLINE void rectify(std::int16_t* out) const {
        for (int k = 0; k < kSize; ++k)
            out[k] = static_cast<std::int16_t>(std::clamp(static_cast<int>(sums_[k]) >> Shift, 0, Cap));
    }

  private:
    std::uint32_t sums_[kSize];  // unsigned, to wrap as the vectors do
#endif

    [[maybe_unused]] static std::int32_t pair_at(const std::int16_t* inputs) {
        std::int32_t pair = 0;
        std::memcpy(&pair, inputs, sizeof pair);
        return pair;
    }
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace fishcore
