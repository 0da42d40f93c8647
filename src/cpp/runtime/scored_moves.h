#pragma once

#include <algorithm>
#include <array>

#include "board/state.h"

namespace fishcore {

// Hands out the places of moves in a list, best first, without sorting those that a cut-off never asks for.
// Equal ranks go in the order of the list.
class ScoredMoves {
  public:
    static constexpr int kTop = (1 << 22) - 1;

    ScoredMoves() = default;
    template <class Rank>
    ScoredMoves(const Moves& moves, Rank rank) {
        for (int i = 0; i < moves.size(); ++i) add(i, rank(moves[i]));
    }

    void add(int place, int rank) { items_[size_++] = std::clamp(rank, -kTop, kTop) * kPlaces + (kPlaces - 1 - place); }
    bool empty() const { return size_ == 0; }

    int take_best() {
        int best = items_[--size_];
        FISHCORE_KEEP_LOOP
        for (int i = 0; i < size_; ++i) {
            const int item = items_[i];
            items_[i] = std::min(item, best);
            best = std::max(item, best);
        }
        return kPlaces - 1 - (best & (kPlaces - 1));
    }

  private:
    static constexpr int kPlaces = 128;

    std::array<int, kMaxMoves> items_;
    int size_ = 0;
};

}  // namespace fishcore
