// What the ordering networks are told about a slide.
#pragma once

#include "solve/children.h"
#include "solve/networks.h"

namespace fishcore {

// For kLanes children from `at` on, after Children::find_live.
void extract_ordering_features(const Children& children, int at, const Probe& probe, const Ice& ice,
                               OrderingFeatures& features);

}  // namespace fishcore
