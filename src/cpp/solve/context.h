// What a proof searches with.
#pragma once

#include <functional>

#include "endgame/solo_solver.h"
#include "solve/node.h"

namespace fishcore {

// Shared by all threads.
struct ProofTables {
    ProofTables(SoloTable& solo_table, std::size_t sliding_bytes, std::size_t placing_bytes)
        : solo(solo_table), two_players(sliding_bytes), paranoid(sliding_bytes), placements(placing_bytes) {}

    SoloTable& solo;
    TranspositionTable<2> two_players;
    TranspositionTable<4> paranoid;  // three and four players; never open beside `two_players`
    TranspositionTable<4> placements;
    // For training: is shown each position whose slides have to be searched.
    std::function<void(const Node&, const Probe&)> trace_hook;
};

// One thread's own.
struct ProofContext {
    ProofContext(ProofTables& all_tables, SearchThread& own_thread)
        : tables(all_tables), ice(all_tables.solo.ice), thread(own_thread), solo(all_tables.solo, own_thread) {}

    ProofTables& tables;
    const Ice& ice;
    SearchThread& thread;
    SoloSolver solo;
};

}  // namespace fishcore
