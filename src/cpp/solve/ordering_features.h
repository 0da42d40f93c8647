// What the ordering networks are told about a slide.
#pragma once

#include "endgame/solo_solver.h"
#include "solve/children.h"
#include "solve/networks.h"
#include "solve/proof_head.h"

namespace fishcore {

// For kLanes children from `at` on, after Children::find_live.
void extract_ordering_features(const Children& children, int at, const Probe& probe, const Ice& ice,
                               OrderingFeatures& features);

// For one child. It takes ten times as long, and adds what the evaluation sees to `features`.
void extract_large_inputs(const Children& children, int i, const OrderingFeatures& features, Value beta,
                          SoloSolver& solo, LargeInputs& inputs);

// What the graph network expects of a probe. It takes ten times as long again.
ProbeForecast forecast_of(const Node& node, Bitboard live, const Probe& probe, SoloSolver& solo);

inline ProbeForecast forecast_reply(const Children& children, int i, const Probe& probe, SoloSolver& solo) {
    return forecast_of(children.node(i), children.live[i], probe.after(children.gain(i, solo.ice())), solo);
}

}  // namespace fishcore
