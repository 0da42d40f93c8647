// What proof.weights holds. It steers proofs, and no result depends on it.
#pragma once

#include "nn/graph_network.h"

namespace fishcore {

// One layer turns each penguin into activations, which are summed for each player. A second weighs one player against
// the others. With two players the output is the margin still to come, and with more that player's further catch.
struct QuickEvaluation {
    static constexpr int kPenguinWidth = 32;
    static constexpr int kHiddenWidth = 32;
    static constexpr int kSummary = kPenguinWidth + kPlayerFeatures;
    static constexpr int kActivations = 2 * kSummary + kHiddenWidth;  // the player, the others, and the hidden layer

    Layer<kPenguinFeatures, kPenguinWidth> penguin;
    Layer<2 * kSummary, kHiddenWidth> hidden;
    Output<kActivations> output;
};

// A guess at which slide answers a probe in the fewest nodes. That is not always the best slide: one that seals ice
// off or leaves the rival few replies ends the search sooner. ordering_features.h makes the inputs.
struct Prediction {
    int rank;       // of how likely the slide is to be the one to try
    int cut_logit;  // of the odds that it succeeds
    int cost;       // of the nodes that it takes to find out
};

template <int In, int Width>
struct OrderingNetwork {
    Layer<In, Width> hidden;
    // The attacker looks for a cheap proof, and the defender for the quickest way to show that there is none.
    Outputs<Width> attacker;
    Outputs<Width> defender;

    void read(const Bundle& bundle, const std::string& name) {
        bundle.read(name + ".hidden", hidden);
        bundle.read(name + ".attacker", attacker);
        bundle.read(name + ".defender", defender);
    }

    // See Layer::write.
    template <int InBits, int Stride = 4>
    FISHCORE_INLINE Prediction predict(const std::int16_t* inputs, bool attacks) const {
        alignas(32) Activations<Width> activations;
        hidden.template write<InBits, Stride>(activations.data(), inputs);
        const std::array<int, 4> logarithms = logarithms_in((attacks ? attacker : defender).of(activations.data()));
        return {logarithms[0], logarithms[1], logarithms[2]};
    }
};

inline constexpr int kOrderingFeatures = 40;
using OrderingFeatures = Counts<kOrderingFeatures, ChildLanes>;

// The large network corrects the small one. It also sees the hidden layer of a graph network's pass over the position
// before the slide, the probe, and how far the slide lags in that network's policy.
inline constexpr int kProbeInputs = 8;
inline constexpr std::array kMostLags{1, 2, 4, 16};
inline constexpr int kLargeInputs = kOrderingFeatures + GraphWeights<2>::kHidden + kProbeInputs + kMostLags.size();

struct ProofNetworks {
    explicit ProofNetworks(const Bundle& bundle);

    GraphNetwork<2> value;  // for placing, and for the slides of large probes
    GraphNetwork<2> policy;
    QuickEvaluation two_sliding;
    QuickEvaluation more_sliding;
    QuickEvaluation more_placing;
    OrderingNetwork<kOrderingFeatures, 48> small;
    OrderingNetwork<kLargeInputs, 64> large;
    std::array<int, 5> cost_for_two;  // see proof_cost.h
    std::array<int, 5> cost_for_more;
};

// Made on first use: while a module is loading, nobody has yet checked that the processor can run it.
inline const ProofNetworks& proof_networks() {
    static const ProofNetworks networks(Bundle::built_in(proof_weights(), "FISHCORE_PROOF_WEIGHTS"));
    return networks;
}

}  // namespace fishcore
