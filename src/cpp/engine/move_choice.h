// Time management for playing. Only the move counts, so unlike AnytimeSearch::advance this may plan by its limits.
#pragma once

#include "engine/query.h"
#include "engine/tables.h"

namespace fishcore {

// `state` must have a move, and the tables must be prepared for it.
Move choose_move(Tables& tables, const State& state, const SearchOptions& options, const Listener& listener);

}  // namespace fishcore
