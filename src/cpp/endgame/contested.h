// Cutting a position down to what is still fought over. Private regions count at a guess, so no proof may rest on this.
#pragma once

#include "board/reach.h"
#include "endgame/home.h"

namespace fishcore {

// Cashes in the private regions and settled homes of `state`, and passes the turn on to someone who can move in the
// rest. False if nothing is left, and then `state.free` is 0.
inline bool keep_contested(State& state, SoloSolver& solo, Reaches& reaches) {
    reaches = reaches_of(state);
    if (!state.placing()) {
        const Bitboard contested = contested_in(reaches);
        const Region regions = regions_of_areas(contested, reached_by_any(reaches), state.all_penguins());
        Bitboard live = regions.floes | regions.penguins;
        const Bitboard home = regions.penguins & ~around(contested);
        for (int player = 0; player < state.players; ++player) {
            live &= ~settled_home<false>(home & state.penguins[player], state.free, solo);
            if (const Bitboard apart = reaches[player] & ~live; apart != 0)
                state.score[player] += solo.estimate(apart, state.penguins[player] & ~live);
            state.penguins[player] &= live;
            reaches[player] &= live;
        }
        state.free &= live;
    }
    if (state.skip_stuck(solo.ice())) return true;
    state.free = 0;
    return false;
}

}  // namespace fishcore
