// How threads share one proof (ABDADA). All of them search the same tree. After a position's first move has failed,
// a thread puts off the moves that others have marked as busy, and by the time it gets back the table has their
// results.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "runtime/scored_moves.h"

namespace fishcore {

class BusyTable {
  public:
    // Calls `visit` with the place of each move until it returns true. Marks only steer the order, so a collision is
    // harmless.
    template <class Visit>
    void share(std::uint64_t hash, ScoredMoves& moves, bool eldest, Visit visit) {
        std::array<int, kMaxMoves> put_off;
        int waiting = 0;
        for (; !moves.empty(); eldest = false) {
            const int move = moves.take_best();
            if (!eldest && is_busy(hash, move)) {
                put_off[waiting++] = move;
            } else if (visit_marked(hash, move, visit)) {
                return;
            }
        }
        for (int i = 0; i < waiting; ++i) {
            if (visit(put_off[i])) return;
        }
    }

    bool is_busy(std::uint64_t hash, int move) {
        return slot_of(mark_of(hash, move)).load(std::memory_order_relaxed) == mark_of(hash, move);
    }
    template <class Visit>
    auto visit_marked(std::uint64_t hash, int move, Visit visit) {
        const Mark marked(slot_of(mark_of(hash, move)), mark_of(hash, move));
        return visit(move);
    }

  private:
    static constexpr int kSlotBits = 13;

    static std::uint64_t mark_of(std::uint64_t hash, int move) { return (hash + move) * 0x9e3779b97f4a7c15; }
    std::atomic<std::uint64_t>& slot_of(std::uint64_t mark) { return slots_[mark >> (64 - kSlotBits)]; }

    class Mark {
      public:
        Mark(std::atomic<std::uint64_t>& slot, std::uint64_t mark) : slot_(slot) {
            slot.store(mark, std::memory_order_relaxed);
        }
        Mark(const Mark&) = delete;
        Mark& operator=(const Mark&) = delete;
        ~Mark() { slot_.store(0, std::memory_order_relaxed); }

      private:
        std::atomic<std::uint64_t>& slot_;
    };

    std::array<std::atomic<std::uint64_t>, 1 << kSlotBits> slots_{};
};

template <class Visit>
FISHCORE_INLINE void visit_marked(BusyTable* busy, std::uint64_t hash, int move, Visit visit) {
    busy != nullptr ? busy->visit_marked(hash, move, visit) : visit(move);
}

// `busy` is null for a thread that works alone, and for positions too small to be worth sharing.
template <class Visit>
FISHCORE_INLINE void visit_moves(BusyTable* busy, std::uint64_t hash, ScoredMoves& moves, bool eldest, Visit visit) {
    if (busy != nullptr) return busy->share(hash, moves, eldest, visit);
    while (!moves.empty() && !visit(moves.take_best())) {
    }
}

}  // namespace fishcore
