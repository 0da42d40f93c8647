// The order in which a proof tries slides. The more a wrong choice would cost, the closer they are looked at.
#pragma once

#include "endgame/solo_solver.h"
#include "runtime/scored_moves.h"
#include "solve/children.h"

namespace fishcore {

// Places in a list of Children.
struct Candidates {
    std::array<int, kMaxMoves> places;
    int size = 0;

    int* begin() { return places.data(); }
    int* end() { return places.data() + size; }
    const int* begin() const { return places.data(); }
    const int* end() const { return places.data() + size; }
};

struct MovePicker {
    // After Children::find_live. `killer` has just succeeded nearby, and choosing alike leads to the same positions.
    MovePicker(const Children& children, const Candidates& open, const Probe& probe, Move killer, SoloSolver& solo);

    ScoredMoves moves;
    std::array<int, kMaxMoves> cut_logits;  // see Probe
};

}  // namespace fishcore
