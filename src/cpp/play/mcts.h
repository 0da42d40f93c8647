// Play with three and four players, each for their own win: a max-n Monte Carlo tree search in which the evaluation
// stands in for playouts. Averaging suits these games, where a rival's choice between equal moves can decide a third
// player's fate.
#pragma once

#include "endgame/solo_solver.h"
#include "play/skill.h"
#include "runtime/thread_pool.h"

namespace fishcore {

// Searches no deeper than `depth`, until the limits or `bytes` run out. `state` must have a move.
Move mcts_move(ThreadPool& pool, SoloTable& solo, const State& state, int depth, std::size_t bytes, Skill skill);

}  // namespace fishcore
