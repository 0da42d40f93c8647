// Three and four players, each playing for themselves. Nothing is proven here but bounds that hold whatever is played.
// In each function `state` must have a move, and the tables must be prepared for its ice. The trees stay in `tables`,
// and a later call about the same moves goes on with them.
#pragma once

#include "engine/search_controller.h"
#include "engine/tables.h"

namespace fishcore {

// Runs to the end of the call, and keeps `known` up to date with the move to play, but not with nodes and seconds.
void forecast_position(Tables& tables, const State& state, int player, SearchController& controller, Solution& known);

// Best chance for `player` first.
Solutions forecast_moves(Tables& tables, const State& state, int player, const Selection& selection,
                         const SearchOptions& options, const Listener& listener);

}  // namespace fishcore
