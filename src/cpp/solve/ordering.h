// Trained guesses at which slide answers a probe in the fewest nodes. That is not always the best slide: one that
// seals ice off or leaves the rival few replies ends the search sooner. ordering_features.h makes the inputs.
#pragma once

#include "nn/inputs.h"
#include "solve/quick_evaluation.h"

namespace fishcore {

struct Prediction {
    int rank;       // of how likely the slide is to be the one to try
    int cut_logit;  // of the odds that it succeeds
    int cost;       // of the nodes that it takes to find out
};

template <int In, int Width>
struct OrderingNetwork {
    Layer<In, Width> hidden;
    Outputs<Width> outputs;

    // See Layer::write.
    template <int InBits, int Stride = 4>
    FISHCORE_INLINE Prediction predict(const std::int16_t* inputs) const {
        alignas(32) Activations<Width> activations;
        hidden.template write<InBits, Stride>(activations.data(), inputs);
        const std::array<int, 4> logarithms = logarithms_in(outputs.of(activations.data()));
        return {logarithms[0], logarithms[1], logarithms[2]};
    }
};

inline constexpr int kOrderingFeatures = 40;
using OrderingFeatures = Counts<kOrderingFeatures, ChildLanes>;

inline constexpr int kLargeInputs = QuickEvaluation::kActivations + kOrderingFeatures + 4;
using LargeInputs = Activations<kLargeInputs>;

}  // namespace fishcore
