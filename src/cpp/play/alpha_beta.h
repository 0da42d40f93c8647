// The iterative-deepening alpha-beta search for positions too big to prove. Like the proof, it sets all rivals against
// the player.
#pragma once

#include <functional>
#include <vector>

#include "play/skill.h"
#include "play/tables.h"
#include "runtime/thread_pool.h"

namespace fishcore {

// Poor moves are searched less deeply, so iterations past the end of the game still learn something.
inline constexpr int kSpareDepth = 8;

struct Estimate {
    Value margin = 0;
    std::vector<Move> line;
    int depth = 0;  // the last finished iteration
};

// The deepest iteration that is worth making.
inline int deepest_iteration(const State& state) { return count(state.free) + kSpareDepth; }

// Makes the next iteration. After Stopped `estimate` is still usable, and the tables keep most of the work.
void deepen(ThreadPool& pool, PlayTables& tables, const State& state, int player, Skill skill, Estimate& estimate);

}  // namespace fishcore
