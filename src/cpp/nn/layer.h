// One layer of a network, in integers so that every CPU path gives the same numbers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "nn/sums.h"

namespace fishcore {

template <int Size>
using Activations = std::array<std::int16_t, Size>;

// training/layers.py writes these, with the same constants.
inline constexpr int kWeightBits = 12;       // weights are fixed-point numbers
inline constexpr int kActivationBits = 5;    // and so are the activations between layers
inline constexpr int kActivationCap = 2700;  // twelve of them still add up within 16 bits

// Predictions of odds and of costs are natural logarithms, in these units.
inline constexpr int kLogUnit = 64;

template <int In, int Out>
struct Layer {
    static_assert(In % 4 == 0 && Out % 16 == 0);

    alignas(64) std::array<std::int32_t, Out> biases;
    alignas(64) Activations<In * Out> weights;  // [In / 2][Out][2], as the multiply-add instruction wants them

    // How many sets of inputs `write` can take together, and so load each weight once for all.
    static constexpr int kBatch = std::max(Sums::kInRegisters * Sums::kSize / Out, 1);

    // Writes the rectified outputs. The inputs have `InBits` binary places, and come in fours that start `Stride`
    // apart. Each of the `Rows` sets of inputs and outputs lies `pitch` after the last.
    template <int InBits, int Stride = 4, int Rows = 1, int Cap = kActivationCap>
    FISHCORE_INLINE void write(std::int16_t* out, const std::int16_t* in, int pitch = 0) const {
        constexpr int kParts = Out / Sums::kSize;
        // Each multiply-add has to wait for the last, so spare registers take every other one.
        constexpr int kChains = 2 * Rows * kParts <= Sums::kInRegisters ? 2 : 1;
        std::array<std::array<Sums, Rows * kParts>, kChains> sums{};
        FISHCORE_UNROLL
        for (int k = 0; k < Rows * kParts; ++k) sums[0][k] = Sums(&biases[k % kParts * Sums::kSize]);
        FISHCORE_KEEP_LOOP
        for (int i = 0; i < In; i += 4, in += Stride) {
            FISHCORE_UNROLL
            for (int half = 0; half < 2; ++half) {
                const std::int16_t* row = &weights[(i + 2 * half) * Out];
                FISHCORE_UNROLL
                for (int k = 0; k < Rows * kParts; ++k)
                    sums[half % kChains][k].add(in + k / kParts * pitch + 2 * half, row + k % kParts * 2 * Sums::kSize);
            }
        }
        FISHCORE_UNROLL
        for (int k = 0; k < Rows * kParts; ++k) {
            if constexpr (kChains == 2) sums[0][k].add(sums[1][k]);
            sums[0][k].template rectify<kWeightBits + InBits - kActivationBits, Cap>(out + k / kParts * pitch +
                                                                                     k % kParts * Sums::kSize);
        }
    }

    template <int InBits, int Stride = 4>
    FISHCORE_INLINE void add_to(std::int16_t* out, const std::int16_t* in) const {
        alignas(64) Activations<Out> outputs;
        write<InBits, Stride>(outputs.data(), in);
        for (int k = 0; k < Out; ++k) out[k] = static_cast<std::int16_t>(out[k] + outputs[k]);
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
    static_assert(In % 16 == 0);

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

// From what Outputs gives to kLogUnit.
FISHCORE_INLINE std::array<int, 4> logarithms_in(const std::array<std::int32_t, 4>& outputs) {
    constexpr int kShift = kWeightBits + kActivationBits - std::countr_zero(unsigned{kLogUnit});
    return {outputs[0] >> kShift, outputs[1] >> kShift, outputs[2] >> kShift, outputs[3] >> kShift};
}

}  // namespace fishcore
