// The iterative-deepening alpha-beta search for positions too big to prove. Like the proof, it sets all rivals against
// the player.
#pragma once

#include <functional>
#include <vector>

#include "play/opinion.h"
#include "play/skill.h"
#include "runtime/thread_pool.h"

namespace fishcore {

// Poor moves are searched less deeply, so iterations past the end of the game still learn something.
inline constexpr int kSpareDepth = 8;

struct PlayTables {
    PlayTables(SoloTable& solo_table, std::size_t estimate_bytes, std::size_t evaluation_bytes)
        : solo(solo_table), estimates(estimate_bytes), evaluations(evaluation_bytes) {}

    // Must come before the threads search.
    void open() {
        estimates.open();
        evaluations.open();
    }

    SoloTable& solo;
    TranspositionTable<2> estimates;
    OpinionTable evaluations;
};

struct Estimate {
    Skill skill;
    Value margin = 0;
    std::vector<Move> line;
    int depth = 0;  // the last finished iteration
};

// The deepest iteration that is worth making.
inline int deepest_iteration(const State& state) { return count(state.free) + kSpareDepth; }

// Makes the next iteration. After Stopped `estimate` is still usable, and the tables keep most of the work.
void deepen(ThreadPool& pool, PlayTables& tables, const State& state, int player, Estimate& estimate);

// The player's margin by a search `depth` plies deep, on this thread alone. The tables must be open.
Value estimate_margin(PlayTables& tables, SearchThread& thread, const State& state, int player, int depth);

}  // namespace fishcore
