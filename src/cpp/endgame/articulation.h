#pragma once

#include <functional>

#include "board/state.h"
#include "endgame/hub_relaxation.h"

namespace fishcore {

// No less than the best catch in one region or its hub relaxation, and usually equal to it.
// `catch_in` is asked for the best catch of one penguin in some smaller regions; an upper bound will do.
Value articulation_bound(const HubRelaxation& relaxed, const Ice& ice, const std::function<Value(Region)>& catch_in);

}  // namespace fishcore
