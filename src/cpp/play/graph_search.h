// A Monte Carlo graph search for the margin, with the network in place of playouts. Like the proof, it sets all rivals
// against the player. The graph lies in a table, so threads and searches share it, and it never outgrows its memory.
#pragma once

#include <vector>

#include "play/alpha_beta.h"

namespace fishcore {

struct GraphEstimate {
    Value margin = 0;
    std::vector<Move> line;  // stays empty if the player to move has no part in any fight
    int visits = 0;
    bool finished = false;
};

// Searches on until the position has had a sixteenth more visits.
void grow_graph(ThreadPool& pool, PlayTables& tables, const State& state, int player, Skill skill,
                GraphEstimate& estimate);

// The first moves so far, each with its weight in the position's value. For a state that keep_contested has cut down.
std::vector<std::pair<float, Move>> weighted_moves(const PlayTables& tables, const State& state, int player);

}  // namespace fishcore
