// What proof.weights holds. It steers proofs, and no result depends on it.
#pragma once

#include "nn/graph_network.h"
#include "solve/ordering.h"
#include "solve/proof_head.h"

namespace fishcore {

struct ProofNetworks {
    explicit ProofNetworks(const Bundle& bundle);

    GraphNetwork<2> trunk;
    ProofHead head;
    QuickEvaluation two_sliding;
    QuickEvaluation two_placing;
    QuickEvaluation more_sliding;
    QuickEvaluation more_placing;
    OrderingNetwork<kOrderingFeatures, 48> small;
    OrderingNetwork<kLargeInputs, 64> large;
    std::array<int, 5> cost_for_two;  // see proof_cost.cpp
    std::array<int, 5> cost_for_more;
};

Bundle proof_bundle();

// Made on first use: while a module is loading, nobody has yet checked that the processor can run it.
inline const ProofNetworks& proof_networks() {
    static const ProofNetworks networks(proof_bundle());
    return networks;
}

}  // namespace fishcore
