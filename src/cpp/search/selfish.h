// Play with three and four players, each for themselves.
#pragma once

#include "search/crew.h"

namespace fishcore {

// Searches until the budget or `depth` runs out. `state` must have a move.
Move selfish_move(Crew& crew, const State& state, int depth);

}  // namespace fishcore
