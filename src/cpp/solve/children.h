// Who can reach what after each slide, worked out for several slides at a time.
#pragma once

#include "board/lanes.h"
#include "solve/cash.h"

namespace fishcore {

inline constexpr int kLanes = ChildLanes::kSize;

// A set of cells for each move.
class Sets {
  public:
    Bitboard& operator[](int i) { return cells_[i]; }
    Bitboard operator[](int i) const { return cells_[i]; }
    ChildLanes lanes(int at) const { return ChildLanes::load(&cells_[at]); }
    void put(int at, ChildLanes lanes) { lanes.store(&cells_[at]); }

  private:
    alignas(sizeof(ChildLanes)) std::array<Bitboard, kMaxMoves + 2 * kLanes> cells_;
};

// The sets are seen from the side that makes the moves.
struct Children {
    // Slides into `areas` only, and not onto `skipped`.
    Children(const Node& node, Bitboard areas, Bitboard skipped = 0) : parent(node) {
        for (Bitboard penguins = node.mover; penguins != 0;) {
            const Bitboard from = lowest(penguins);
            Bitboard ends = slides(pop_lsb(penguins), areas) & ~skipped;
#if defined(FISHCORE_AVX512)
            do {
                const ChildLanes to = ChildLanes::singled_out(ends);
                landing.put(size, to);
                mover.put(size, to ^ (node.mover ^ from));
                size += std::min(count(ends), kLanes);
                ends = _pdep_u64(~Bitboard{0} << kLanes, ends);
            } while (ends != 0);
#else
            for (; ends != 0; ends &= ends - 1, ++size) {
                landing[size] = lowest(ends);
                mover[size] = node.mover ^ from ^ lowest(ends);
            }
#endif
        }
        landing.put(size, Bitboard{0});
        mover.put(size, Bitboard{0});
    }

    Move move(int i) const { return Move::of(lsb(parent.mover & ~mover[i]), lsb(landing[i])); }
    bool follows(int i, Move slide) const { return mover[i] == (parent.mover ^ slide.ends()); }
    Value gain(int i, const Ice& ice) const { return ice.worth_at(lsb(landing[i])); }
    Node node(int i) const { return {parent.rival, mover[i], theirs[i], ours[i]}; }

    // A bit for each lane that has a move.
    unsigned in_use(int at) const { return (1U << std::min(size - at, kLanes)) - 1; }

    // Fills `ours` and `theirs` for kLanes moves.
    FISHCORE_INLINE void find_reach(int at) {
        const ChildLanes floes = without(parent.free(), landing.lanes(at));
        ChildLanes us = mover.lanes(at);
        ChildLanes them = parent.rival;
        const auto step = [&] {
            us = widened(us) & floes;
            them = widened(them) & floes;
        };
        // A few steps too many cost less than a loop that ends where the processor does not expect it.
        for (int i = 0; i < 4; ++i) step();
        for (ChildLanes grown = ~Bitboard{0}; grown.any();) {
            step();
            const ChildLanes us_before = us;
            const ChildLanes them_before = them;
            step();
            grown = (us ^ us_before) | (them ^ them_before);
        }
        ours.put(at, us);
        theirs.put(at, them);
    }

    // Fills `live` for kLanes moves, after find_reach. It may keep a settled home that live_in would not.
    FISHCORE_INLINE void find_live(int at, SoloSolver& solo) {
        const ChildLanes floes = ours.lanes(at) | theirs.lanes(at);
        const ChildLanes cells = floes | mover.lanes(at) | parent.rival;
        const auto step = [&](ChildLanes fought) {
            return (widened(fought & floes) & cells) | (widened(fought) & floes);
        };
        const ChildLanes front = widened(ours.lanes(at) & theirs.lanes(at)) & cells;
        ChildLanes fought = step(step(front));
        for (ChildLanes grown = ~Bitboard{0}; grown.any();) {
            const ChildLanes before = step(fought);
            fought = step(before);
            grown = fought ^ before;
        }
        live.put(at, fought);
        // A home that stayed live before the slide is seldom settled after it.
        const ChildLanes home = without(fought, floes | front);
        const Bitboard asked = (parent.mover | parent.rival) & ~around(parent.contested());
        for (Bitboard lanes = above(without(home, asked).tally().total(), Bitboard{0}) & in_use(at); lanes != 0;) {
            const int i = at + pop_lsb(lanes);
            live[i] = without_settled_homes(node(i), live[i], solo);
        }
    }

    Node parent;
    int size = 0;
    Sets landing;
    Sets mover;   // penguins
    Sets ours;    // floes within reach
    Sets theirs;  // and within the rival's
    Sets live;
};

}  // namespace fishcore
