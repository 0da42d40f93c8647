#pragma once

#include "board/state.h"
#include "endgame/regions.h"

namespace fishcore {

// No less than the best catch in one region, and usually equal to it.
Value catch_ceiling(Region region, const Ice& ice);

}  // namespace fishcore
