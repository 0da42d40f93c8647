// Three and four players, each playing for themselves. Nothing is proven here but bounds that hold whatever is played.
// In each function `state` must have a move, and the tables must be prepared for it.
#pragma once

#include "engine/search_controller.h"
#include "engine/tables.h"
#include "play/mcts.h"

namespace fishcore {

// Runs the tree search to the end of the call. `read` is given its result so far now and then, and at least once.
void grow_trees(Tables& tables, const State& state, const std::vector<Move>& compared, SearchController& controller,
                const std::function<void(const std::vector<MoveForecast>&)>& read);

// Without nodes and seconds.
Solution solution_of(const MoveForecast& forecast, Tables& tables, const State& state, int player);

// Best chance for `player` first.
Solutions forecast_moves(Tables& tables, const State& state, int player, const Selection& selection,
                         const SearchOptions& options, const Listener& listener);

}  // namespace fishcore
