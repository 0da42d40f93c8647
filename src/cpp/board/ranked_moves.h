#pragma once

#include <array>
#include <cstdint>

#include "board/state.h"

namespace fishcore {

// Hands out moves best first, without sorting those that a cut-off never asks for. Equal ranks go in reading order.
class RankedMoves {
  public:
    static constexpr int kTopRank = (1 << 17) - 1;

    RankedMoves() = default;
    template <class Rank>
    RankedMoves(const Moves& moves, Rank rank) {
        for (const Move move : moves) add(move, rank(move));
    }

    void add(Move move, int rank) {
        items_[size_++] =
            std::clamp(rank, -kTopRank, kTopRank) * kSlots + (kSlots - 1 - (move.from * kCells + move.to));
    }
    bool empty() const { return size_ == 0; }
    int size() const { return size_; }

    Move take_best() {
        int rank = 0;
        return take_best(rank);
    }
    Move take_best(int& rank) {
        int best = items_[--size_];
        for (int i = 0; i < size_; ++i) {
            const int item = items_[i];
            items_[i] = std::min(item, best);
            best = std::max(item, best);
        }
        rank = best >> kSlotBits;
        const int code = kSlots - 1 - (best & (kSlots - 1));
        return Move::of(code / kCells, code % kCells);
    }

  private:
    static constexpr int kSlotBits = 13;
    static constexpr int kSlots = 1 << kSlotBits;

    std::array<int, kMaxMoves> items_;
    int size_ = 0;
};

}  // namespace fishcore
