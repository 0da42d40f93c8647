// Who can reach what after each slide, worked out for four slides at a time.
#pragma once

#include "board/lanes.h"
#include "board/state.h"

namespace fishcore {

// Two sides, seen from the one to move.
struct Front {
    Cells mover;   // penguins
    Cells rival;   // penguins
    Cells ours;    // the free floes within the mover's reach
    Cells theirs;  // and within the rival's

    static Front of(Cells free, Cells mover, Cells rival) {
        return {mover, rival, reach(mover, free), reach(rival, free)};
    }
    static Front of(const State& state) {
        return of(state.free, state.penguins[state.turn], state.penguins[state.turn ^ 1]);
    }

    Cells free() const { return ours | theirs; }
    Cells contested() const { return ours & theirs; }
    Front passed() const { return {rival, mover, theirs, ours}; }
    Front within(Cells cells) const { return {mover & cells, rival & cells, ours & cells, theirs & cells}; }
};

// A set of cells for each move.
class Sets {
  public:
    Cells& operator[](int i) { return cells_[i]; }
    Cells operator[](int i) const { return cells_[i]; }
    Lanes lanes(int at) const { return Lanes::load(&cells_[at]); }
    void put(int at, Lanes lanes) { lanes.store(&cells_[at]); }

  private:
    alignas(32) std::array<Cells, kMaxMoves> cells_;
};

// The sets are seen from the side that makes the moves.
struct Children {
    // Slides onto `targets` only, which must be whole areas.
    Children(const Front& front, Cells targets) : parent(front) {
        for (Cells penguins = front.mover; penguins != 0;) {
            const Cells from = lowest(penguins);
            for (Cells ends = slides(take_first(penguins), targets); ends != 0; ends &= ends - 1, ++size) {
                landing[size] = lowest(ends);
                mover[size] = front.mover ^ from ^ lowest(ends);
            }
        }
        for (int spare = size; spare < std::min(size + kLanes - 1, kMaxMoves); ++spare)
            landing[spare] = mover[spare] = 0;
    }

    Move move(int i) const { return Move::of(first(parent.mover & ~mover[i]), first(landing[i])); }
    Value gain(int i, const Ice& ice) const { return ice.worth_at(first(landing[i])); }
    Front front(int i) const { return {parent.rival, mover[i], theirs[i], ours[i]}; }

    // Fills `ours` and `theirs` for four moves.
    FISHCORE_INLINE void find_reach(int at) {
        const Lanes floes = without(parent.free(), landing.lanes(at));
        Lanes us = around(mover.lanes(at)) & floes;
        Lanes them = floes & around(parent.rival);
        for (;;) {
            const Lanes near_us = us | (around(us) & floes);
            const Lanes near_them = them | (around(them) & floes);
            us = near_us | (around(near_us) & floes);
            them = near_them | (around(near_them) & floes);
            if (!((us ^ near_us) | (them ^ near_them)).any()) break;
        }
        ours.put(at, us);
        theirs.put(at, them);
    }

    // Fills `live` for four moves, after find_reach.
    FISHCORE_INLINE void find_live(int at) {
        const Lanes floes = ours.lanes(at) | theirs.lanes(at);
        const Lanes penguins = mover.lanes(at) | parent.rival;
        Lanes fought = ours.lanes(at) & theirs.lanes(at);
        for (;;) {
            const Lanes near = around(fought);
            const Lanes touching = near & penguins;
            const Lanes more = without((near | around(touching)) & floes, fought);
            if (!more.any()) return live.put(at, fought | touching);
            fought = fought | more;
        }
    }

    Front parent;
    int size = 0;
    Sets landing;
    Sets mover;   // penguins
    Sets ours;    // floes within reach
    Sets theirs;  // and within the rival's
    Sets live;    // the floes and penguins of the regions with a contested floe
};

}  // namespace fishcore
