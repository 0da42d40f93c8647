// Play with three and four players, each for their own win: a tree search in which the evaluation stands in for
// playouts. Averaging suits these games, where a rival's choice between equal moves can decide a third player's fate.
#pragma once

#include "search/blur.h"
#include "search/crew.h"

namespace fishcore {

// Searches no deeper than `depth`, until the budget or `bytes` run out. `state` must have a move.
Move selfish_move(Crew& crew, const State& state, int depth, std::size_t bytes, Blur blur);

}  // namespace fishcore
