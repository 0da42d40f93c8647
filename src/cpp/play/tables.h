// What the estimates search with. It is shared by all threads.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/opinion.h"
#include "play/networks.h"

namespace fishcore {

struct PlayTables {
    PlayTables(SoloTable& solo_table, std::size_t estimate_bytes, std::size_t evaluation_bytes,
               const PlayNetworks& own_networks)
        : solo(solo_table), networks(own_networks), estimates(estimate_bytes), evaluations(evaluation_bytes) {}

    // Must come before the threads search.
    void open() {
        estimates.open();
        evaluations.open();
    }

    // For a state that keep_contested has left something of.
    Opinion opinion(const State& state, const Reaches& reaches) const {
        return state.players == 2 ? opinion_of(networks.two, state, solo.ice, reaches)
                                  : opinion_of(networks.more, state, solo.ice, reaches);
    }
    Opinion opinion(const State& state, const Reaches& reaches, NodeCounter& counter) {
        return remembered(evaluations, state, counter, [&] { return opinion(state, reaches); });
    }

    SoloTable& solo;
    const PlayNetworks& networks;
    TranspositionTable<2> estimates;
    OpinionTable evaluations;
};

}  // namespace fishcore
