#include "nn/ordering.h"

namespace fishcore {
namespace {

constexpr int kSmallWidth = 48;
constexpr int kLargeWidth = 64;

struct SmallNetwork {
    Layer<kOrderingFeatures, kSmallWidth> hidden;
    Outputs<kSmallWidth> outputs;
};

struct LargeNetwork {
    Layer<kLargeInputs, kLargeWidth> hidden;
    Outputs<kLargeWidth> outputs;
};

constexpr SmallNetwork kSmall{
#include "nn/weights/ordering_small.inc"
};
constexpr LargeNetwork kLarge{
#include "nn/weights/ordering_large.inc"
};

FISHCORE_INLINE Prediction prediction_in(const std::array<std::int32_t, 4>& outputs) {
    const std::array<int, 4> logarithms = logarithms_in(outputs);
    return {logarithms[0], logarithms[1], logarithms[2]};
}

}  // namespace

Prediction predict_small(const OrderingFeatures& features, int lane) {
    alignas(32) Activations<kSmallWidth> hidden;
    kSmall.hidden.write<0, OrderingFeatures::kStride>(hidden.data(), features.of(lane));
    return prediction_in(kSmall.outputs.of(hidden.data()));
}

Prediction predict_large(const LargeInputs& inputs) {
    alignas(32) Activations<kLargeWidth> hidden;
    kLarge.hidden.write<kActivationBits>(hidden.data(), inputs.data());
    return prediction_in(kLarge.outputs.of(hidden.data()));
}

}  // namespace fishcore
