// What the proofs' graph network expects of a probe.
#pragma once

#include "nn/graph_network.h"

namespace fishcore {

struct ProofHead {
    static constexpr int kProbeInputs = 8;
    static constexpr int kInputs = GraphNetwork<2>::kSummary + kProbeInputs;
    static constexpr int kFirstWidth = 64;
    static constexpr int kSecondWidth = 32;

    Layer<kInputs, kFirstWidth> first;
    Layer<kFirstWidth, kSecondWidth> second;
    Outputs<kFirstWidth + kSecondWidth> outputs;
};

// In kLogUnit.
struct ProbeForecast {
    int yes_logit;
    int yes_cost;  // the nodes that it takes to prove yes
    int no_cost;
    // For the slide that leads here, and succeeds if the answer is no: the nodes that it takes for each success. Trying
    // slides in this order gives the least expected work.
    int effort;

    static ProbeForecast settled(bool yes) { return {(yes ? 8 : -8) * kLogUnit, 0, 0, yes ? 8 * kLogUnit : 0}; }
};

// For a state that has a contested floe in every region.
ProbeForecast forecast_probe(const State& state, const Ice& ice, const Reaches& reaches, Value beta, bool we_pass,
                             bool they_pass);

}  // namespace fishcore
