// Trained guesses at which slide answers a probe in the fewest nodes. That is not always the best slide: one that
// seals ice off or leaves the rival few replies ends the search sooner. solve/ordering_features.h makes the inputs.
#pragma once

#include "nn/inputs.h"
#include "nn/value.h"

namespace fishcore {

struct Prediction {
    int rank;       // of how likely the slide is to be the one to try
    int cut_logit;  // of the odds that it succeeds
    int cost;       // of the nodes that it takes to find out
};

inline constexpr int kOrderingFeatures = 40;
using OrderingFeatures = Counts<kOrderingFeatures, ChildLanes>;
Prediction predict_small(const OrderingFeatures& features, int lane);

inline constexpr int kLargeInputs = kValueActivations + kOrderingFeatures + 4;
using LargeInputs = Activations<kLargeInputs>;
Prediction predict_large(const LargeInputs& inputs);

}  // namespace fishcore
