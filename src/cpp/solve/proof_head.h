// What the proofs' graph network expects of a probe.
#pragma once

#include "endgame/solo_solver.h"
#include "solve/node.h"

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

ProbeForecast forecast_probe(const Node& whole, Bitboard live, Probe probe, SoloSolver& solo);

// Writes kProbeInputs, and gives their end. `to_come` is a network's value of the position.
std::int16_t* write_probe_inputs(Value to_come, const Probe& probe, std::int16_t* next);

}  // namespace fishcore
