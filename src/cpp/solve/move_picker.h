// The order in which a proof tries slides. The more a wrong choice would cost, the closer they are looked at.
#pragma once

#include "endgame/solo_solver.h"
#include "runtime/scored_moves.h"
#include "solve/children.h"
#include "solve/networks.h"

namespace fishcore {

// Places in a list of Children.
struct Candidates {
    std::array<int, kMaxMoves> places;
    int size = 0;

    // Finds what is live after each of them.
    static Candidates all(Children& children, SoloSolver& solo) {
        Candidates open;
        for (int at = 0; at < children.size; at += kLanes) {
            children.find_reach(at);
            children.find_live(at, solo);
        }
        for (; open.size < children.size; ++open.size) open.places[open.size] = open.size;
        return open;
    }

    int* begin() { return places.data(); }
    int* end() { return places.data() + size; }
    const int* begin() const { return places.data(); }
    const int* end() const { return places.data() + size; }
};

using Predictions = std::array<Prediction, kMaxMoves>;

class MovePicker {
  public:
    // After Children::find_live. `killer` has just succeeded nearby, and choosing alike leads to the same positions.
    MovePicker(const Children& children, const Candidates& open, const Probe& probe, SoloSolver& solo,
               Move killer = kNoMove);

    // Once one slide has failed, the others are less likely to succeed, unless each has been judged by itself.
    int penalty() const { return valued ? 0 : 2 * kLogUnit; }

    ScoredMoves moves;
    std::array<int, kMaxMoves> cut_logits;  // see Probe
    bool predicted = false;                 // by the networks. Otherwise what follows is not set.
    std::array<int, kMaxMoves> efforts;     // see effort.h
    bool valued = false;                    // by the value network, one by one
    int cost = 0;                           // of the small network's favourite

  private:
    void order_by_values(const Children& children, const Candidates& open, const Probe& probe, SoloSolver& solo,
                         const Predictions& predictions, int size);
};

}  // namespace fishcore
