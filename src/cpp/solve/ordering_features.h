// What the ordering networks are told about a slide.
#pragma once

#include "nn/ordering.h"
#include "solve/children.h"

namespace fishcore {

// For kLanes children from `at` on, after Children::find_live.
void extract_ordering_features(const Children& children, int at, const Probe& probe, const Ice& ice,
                               OrderingFeatures& features);

// For one child. It takes ten times as long, and adds what the evaluation sees to `features`.
void extract_large_inputs(const Children& children, int i, const OrderingFeatures& features, Value beta,
                          SoloSolver& solo, LargeInputs& inputs);

}  // namespace fishcore
