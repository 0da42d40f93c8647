#include "search/worker.h"

namespace fishcore {

void Tables::forget() {
    catches.clear();
    estimates.clear();
    judgements.clear();
    duels.clear();
    crowds.clear();
    placements.clear();
    ice = {};
}

void Tables::prepare(const State& state, const Ice& new_ice) {
    bool same = ice.floe == new_ice.floe;
    for (Cells floes = state.free; floes != 0;) {
        const int cell = take_first(floes);
        same &= ice.fish[cell] == 0 || ice.fish[cell] == new_ice.fish[cell];
    }
    if (!same) forget();
    ice.floe = new_ice.floe;
    for (Cells floes = state.free; floes != 0;) {
        const int cell = take_first(floes);
        ice.set(cell, new_ice.fish[cell]);
    }
    catches.open();
    if (state.placing()) placements.open();
    if (state.players == 2) {
        crowds.clear();
        duels.open();
    } else {
        duels.clear();
        crowds.open();
    }
}

}  // namespace fishcore
