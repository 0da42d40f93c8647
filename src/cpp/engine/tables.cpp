#include "engine/tables.h"

#include "solve/networks.h"

namespace fishcore {

void Tables::forget() {
    solo.catches.clear();
    play.estimates.clear();
    play.graph.clear();
    play.evaluations.clear();
    proof.two_players.clear();
    proof.paranoid.clear();
    proof.placements.clear();
    proof.placing_estimates.clear();
    proof.opinions.clear();
    trees.reset();
    solo.ice = {};
}

bool Tables::is_for(const State& state, const Ice& ice) const {
    bool same = solo.ice.floe == ice.floe;
    for (Bitboard floes = state.free; floes != 0 && same;) {
        const int cell = pop_lsb(floes);
        same = solo.ice.fish[cell] == 0 || solo.ice.fish[cell] == ice.fish[cell];
    }
    return same;
}

void Tables::prepare_ice(const State& state, const Ice& ice) {
    if (!is_for(state, ice)) forget();
    solo.ice.floe = ice.floe;
    for (Bitboard floes = state.free; floes != 0;) {
        const int cell = pop_lsb(floes);
        solo.ice.set(cell, ice.fish[cell]);
    }
    solo.catches.open();
}

void Tables::prepare(const State& state, const Ice& ice) {
    prepare_ice(state, ice);
    trees.reset();
    if (state.players == 2) {
        proof.paranoid.clear();
        proof.two_players.open();
        if (state.placing()) proof.placing_estimates.open();
        if (state.placing()) proof.opinions.open();
    } else {
        proof.two_players.clear();
        proof.paranoid.open();
        if (state.placing()) proof.placements.open();
    }
}

void load_networks() {
    play_networks();
    proof_networks();
}

}  // namespace fishcore
