// Cutting a position down to what is still fought over. Private regions count at a guess, so no proof may rest on this.
#pragma once

#include "board/reach.h"
#include "endgame/solo_solver.h"

namespace fishcore {

// Cashes in the private regions of `state` at their catch, and passes the turn on to someone who can move in the rest.
// False if nothing is left, and then `state.free` is 0.
inline bool keep_contested(State& state, SoloSolver& solo, Reaches& reaches) {
    reaches = reaches_of(state);
    if (!state.placing()) {
        const Region live = regions_of_areas(contested_in(reaches), reached_by_any(reaches), state.all_penguins());
        for (int player = 0; player < state.players; ++player) {
            if (const Bitboard apart = reaches[player] & ~live.floes; apart != 0) {
                state.score[player] += solo.estimate(apart, state.penguins[player]);
            }
            state.penguins[player] &= live.penguins;
            reaches[player] &= live.floes;
        }
        state.free = live.floes;
    }
    if (state.skip_stuck(solo.ice())) return true;
    state.free = 0;
    return false;
}

}  // namespace fishcore
