// Who can reach what after each slide, worked out for four slides at a time.
#pragma once

#include "board/lanes.h"
#include "solve/node.h"

namespace fishcore {

// A set of cells for each move.
class Sets {
  public:
    Bitboard& operator[](int i) { return cells_[i]; }
    Bitboard operator[](int i) const { return cells_[i]; }
    Lanes lanes(int at) const { return Lanes::load(&cells_[at]); }
    void put(int at, Lanes lanes) { lanes.store(&cells_[at]); }

  private:
    alignas(32) std::array<Bitboard, kMaxMoves + kLanes> cells_;
};

// The sets are seen from the side that makes the moves.
struct Children {
    // Slides into `areas` only, and not onto `skipped`.
    Children(const Node& node, Bitboard areas, Bitboard skipped = 0) : parent(node) {
        for (Bitboard penguins = node.mover; penguins != 0;) {
            const Bitboard from = lowest(penguins);
            for (Bitboard ends = slides(pop_lsb(penguins), areas) & ~skipped; ends != 0; ends &= ends - 1, ++size) {
                landing[size] = lowest(ends);
                mover[size] = node.mover ^ from ^ lowest(ends);
            }
        }
        landing.put(size, Bitboard{0});
        mover.put(size, Bitboard{0});
    }

    Move move(int i) const { return Move::of(lsb(parent.mover & ~mover[i]), lsb(landing[i])); }
    bool follows(int i, Move slide) const { return mover[i] == (parent.mover ^ slide.ends()); }
    Value gain(int i, const Ice& ice) const { return ice.worth_at(lsb(landing[i])); }
    Node node(int i) const { return {parent.rival, mover[i], theirs[i], ours[i]}; }

    // Fills `ours` and `theirs` for four moves.
    FISHCORE_INLINE void find_reach(int at) {
        const Lanes floes = without(parent.free(), landing.lanes(at));
        Lanes us = mover.lanes(at);
        Lanes them = parent.rival;
        const auto step = [&] {
            us = widened(us) & floes;
            them = widened(them) & floes;
        };
        // A few steps too many cost less than a loop that ends where the processor does not expect it.
        for (int i = 0; i < 4; ++i) step();
        for (Lanes grown = ~Bitboard{0}; grown.any();) {
            step();
            const Lanes us_before = us;
            const Lanes them_before = them;
            step();
            grown = (us ^ us_before) | (them ^ them_before);
        }
        ours.put(at, us);
        theirs.put(at, them);
    }

    // Fills `live` for four moves, after find_reach.
    FISHCORE_INLINE void find_live(int at) {
        const Lanes floes = ours.lanes(at) | theirs.lanes(at);
        const Lanes cells = floes | mover.lanes(at) | parent.rival;
        const auto step = [&](Lanes fought) { return (widened(fought & floes) & cells) | (widened(fought) & floes); };
        Lanes fought = step(step(widened(ours.lanes(at) & theirs.lanes(at)) & cells));
        for (Lanes grown = ~Bitboard{0}; grown.any();) {
            const Lanes before = step(fought);
            fought = step(before);
            grown = fought ^ before;
        }
        live.put(at, fought);
    }

    Node parent;
    int size = 0;
    Sets landing;
    Sets mover;   // penguins
    Sets ours;    // floes within reach
    Sets theirs;  // and within the rival's
    Sets live;    // the floes and penguins of the regions with a contested floe
};

}  // namespace fishcore
