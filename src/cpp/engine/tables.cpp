#include "engine/tables.h"

namespace fishcore {

void Tables::forget() {
    solo.catches.clear();
    play.estimates.clear();
    play.evaluations.clear();
    proof.two_players.clear();
    proof.paranoid.clear();
    proof.placements.clear();
    solo.ice = {};
}

void Tables::prepare(const State& state, const Ice& new_ice) {
    Ice& ice = solo.ice;
    bool same = ice.floe == new_ice.floe;
    for (Bitboard floes = state.free; floes != 0;) {
        const int cell = pop_lsb(floes);
        same &= ice.fish[cell] == 0 || ice.fish[cell] == new_ice.fish[cell];
    }
    if (!same) forget();
    ice.floe = new_ice.floe;
    for (Bitboard floes = state.free; floes != 0;) {
        const int cell = pop_lsb(floes);
        ice.set(cell, new_ice.fish[cell]);
    }
    solo.catches.open();
    if (state.placing()) proof.placements.open();
    if (state.players == 2) {
        proof.paranoid.clear();
        proof.two_players.open();
    } else {
        proof.two_players.clear();
        proof.paranoid.open();
    }
}

}  // namespace fishcore
