// What the proofs' graph network expects of a probe.
#pragma once

#include "board/reach.h"
#include "nn/layer.h"

namespace fishcore {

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
