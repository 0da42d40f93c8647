// One layer of a network, in integers so that every CPU path gives the same numbers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "platform.h"

namespace fishcore {

template <int Size>
using Activations = std::array<std::int16_t, Size>;

// training/networks.py writes these, with the same constants.
inline constexpr int kWeightBits = 12;       // weights are fixed-point numbers
inline constexpr int kActivationBits = 5;    // and so are the activations between layers
inline constexpr int kActivationCap = 2700;  // twelve of them still add up within 16 bits

template <int In, int Out>
struct Layer {
    static_assert(In % 4 == 0 && Out % 16 == 0);

    alignas(64) std::array<std::int32_t, Out> biases;
    alignas(64) Activations<In * Out> weights;  // [In / 2][Out][2], as the multiply-add instruction wants them

    // Adds the rectified outputs to `out`. The inputs have `InBits` binary places, and come in fours that start
    // `Stride` apart.
    template <int InBits, int Stride = 4>
    FISHCORE_INLINE void add_to(std::int16_t* out, const std::int16_t* in) const {
        constexpr int kShift = kWeightBits + InBits - kActivationBits;
#if defined(FISHCORE_AVX512)
        // Two sums for each output, as each multiply-add has to wait for the last.
        __m512i sums[2][Out / 16];  // NOLINT(*-avoid-c-arrays): std::array drops the type's alignment attribute
        for (int k = 0; k < Out / 16; ++k) {
            sums[0][k] = _mm512_loadu_si512(&biases[16 * k]);
            sums[1][k] = _mm512_setzero_si512();
        }
        FISHCORE_KEEP_LOOP
        for (int i = 0; i < In; i += 4, in += Stride) {
            for (int half = 0; half < 2; ++half) {
                const __m512i pair = _mm512_set1_epi32(pair_at(in + 2 * half));
                for (int k = 0; k < Out / 16; ++k)
                    sums[half][k] = _mm512_dpwssd_epi32(sums[half][k], pair,
                                                        _mm512_loadu_si512(&weights[(i + 2 * half) * Out + 32 * k]));
            }
        }
        for (int k = 0; k < Out / 16; ++k) {
            const __m512i sum = _mm512_srai_epi32(_mm512_add_epi32(sums[0][k], sums[1][k]), kShift);
            const __m512i clamped =
                _mm512_min_epi32(_mm512_max_epi32(sum, _mm512_setzero_si512()), _mm512_set1_epi32(kActivationCap));
            auto* to = reinterpret_cast<__m256i*>(out + 16 * k);
            _mm256_storeu_si256(to, _mm256_add_epi16(_mm256_loadu_si256(to), _mm512_cvtepi32_epi16(clamped)));
        }
#elif defined(__AVX2__)
        const auto load = [](const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); };
        __m256i sums[Out / 8];  // NOLINT(*-avoid-c-arrays): std::array drops the type's alignment attribute
        for (int k = 0; k < Out / 8; ++k) sums[k] = load(&biases[8 * k]);
        FISHCORE_KEEP_LOOP
        for (int i = 0; i < In; i += 4, in += Stride) {
            const std::int16_t* row = weights.data() + i * Out;
            const __m256i one = _mm256_set1_epi32(pair_at(in));
            const __m256i two = _mm256_set1_epi32(pair_at(in + 2));
            for (int k = 0; k < Out / 8; ++k) {
                sums[k] =
                    _mm256_add_epi32(sums[k], _mm256_add_epi32(_mm256_madd_epi16(one, load(row + 16 * k)),
                                                               _mm256_madd_epi16(two, load(row + 2 * Out + 16 * k))));
            }
        }
        for (int k = 0; k < Out / 8; k += 2) {
            __m256i packed =
                _mm256_packus_epi32(_mm256_srai_epi32(sums[k], kShift), _mm256_srai_epi32(sums[k + 1], kShift));
            packed = _mm256_min_epu16(_mm256_permute4x64_epi64(packed, 0xd8), _mm256_set1_epi16(kActivationCap));
            _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + 8 * k), _mm256_add_epi16(load(out + 8 * k), packed));
        }
#elif defined(FISHCORE_X86)
        const auto load = [](const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); };
        __m128i sums[Out / 4];  // NOLINT(*-avoid-c-arrays)
        for (int k = 0; k < Out / 4; ++k) sums[k] = load(&biases[4 * k]);
        for (int i = 0; i < In; i += 2) {
            const __m128i pair = _mm_set1_epi32(pair_at(in + i / 4 * Stride + i % 4));
            for (int k = 0; k < Out / 4; ++k) {
                sums[k] = _mm_add_epi32(sums[k], _mm_madd_epi16(pair, load(&weights[i * Out + 8 * k])));
            }
        }
        for (int k = 0; k < Out / 4; k += 2) {
            __m128i packed = _mm_packs_epi32(_mm_srai_epi32(sums[k], kShift), _mm_srai_epi32(sums[k + 1], kShift));
            packed = _mm_min_epi16(_mm_max_epi16(packed, _mm_setzero_si128()), _mm_set1_epi16(kActivationCap));
            _mm_storeu_si128(reinterpret_cast<__m128i*>(out + 4 * k), _mm_add_epi16(load(out + 4 * k), packed));
        }
#elif defined(FISHCORE_NEON)
        int32x4_t sums[Out / 4];  // NOLINT(*-avoid-c-arrays)
        for (int k = 0; k < Out / 4; ++k) sums[k] = vld1q_s32(&biases[4 * k]);
        for (int i = 0; i < In; i += 2) {
            const std::int16_t* pair = in + i / 4 * Stride + i % 4;
            for (int k = 0; k < Out / 4; ++k) {
                const int16x4x2_t row = vld2_s16(&weights[i * Out + 8 * k]);
                sums[k] = vmlal_n_s16(vmlal_n_s16(sums[k], row.val[0], pair[0]), row.val[1], pair[1]);
            }
        }
        for (int k = 0; k < Out / 4; ++k) {
            const uint16x4_t clamped = vmin_u16(vqmovun_s32(vshrq_n_s32(sums[k], kShift)), vdup_n_u16(kActivationCap));
            vst1_s16(out + 4 * k, vadd_s16(vld1_s16(out + 4 * k), vreinterpret_s16_u16(clamped)));
        }
#else
        std::array<std::uint32_t, Out> sums;  // unsigned, to wrap as the vectors do
        std::ranges::copy(biases, sums.begin());
        for (int i = 0; i < In; i += 2) {
            const std::int16_t* pair = in + i / 4 * Stride + i % 4;
            for (int k = 0; k < Out; ++k)
                sums[k] += pair[0] * weights[i * Out + 2 * k] + pair[1] * weights[i * Out + 2 * k + 1];
        }
        for (int k = 0; k < Out; ++k) {
            out[k] =
                static_cast<std::int16_t>(out[k] + std::clamp(static_cast<int>(sums[k]) >> kShift, 0, kActivationCap));
        }
#endif
    }

  private:
    static std::int32_t pair_at(const std::int16_t* in) {
        std::int32_t pair = 0;
        std::memcpy(&pair, in, sizeof pair);
        return pair;
    }
};

// A single linear output, with kWeightBits + kActivationBits binary places.
template <int In>
struct Output {
    std::int32_t bias;
    alignas(32) Activations<In> weights;

    FISHCORE_INLINE std::int32_t of(const std::int16_t* in) const {
        auto sum = static_cast<std::uint32_t>(bias);
        for (int i = 0; i < In; ++i) sum += in[i] * weights[i];
        return static_cast<std::int32_t>(sum);
    }
};

// Four linear outputs of the same kind, which cost little more than one.
template <int In>
struct Outputs {
    std::array<Output<In>, 4> each;

    FISHCORE_INLINE std::array<std::int32_t, 4> of(const std::int16_t* in) const {
#if defined(__AVX2__)
        const auto load = [](const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); };
        const auto partial = [&](int k) {
            __m256i sum = _mm256_madd_epi16(load(in), load(each[k].weights.data()));
            for (int i = 16; i < In; i += 16)
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(load(in + i), load(&each[k].weights[i])));
            return sum;
        };
        const __m256i halves =
            _mm256_hadd_epi32(_mm256_hadd_epi32(partial(0), partial(1)), _mm256_hadd_epi32(partial(2), partial(3)));
        const __m128i sums = _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
        return std::bit_cast<std::array<std::int32_t, 4>>(
            _mm_add_epi32(sums, _mm_setr_epi32(each[0].bias, each[1].bias, each[2].bias, each[3].bias)));
#else
        return {each[0].of(in), each[1].of(in), each[2].of(in), each[3].of(in)};
#endif
    }
};

}  // namespace fishcore
