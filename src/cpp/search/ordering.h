// The order in which a proof tries slides. The more a wrong choice would cost, the closer they are looked at.
#pragma once

#include "board/ranking.h"
#include "search/children.h"
#include "search/worker.h"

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

struct Ordering {
    // After Children::find_live. `recent` has just succeeded nearby, and choosing alike leads to the same positions.
    Ordering(const Children& children, const Candidates& open, const Question& question, Move recent, Worker& worker);

    Ranking ranking;
    std::array<int, kMaxMoves> hopes;  // see Question
};

}  // namespace fishcore
