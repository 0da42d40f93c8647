// What the estimates search with. It is shared by all threads.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/opinion.h"
#include "play/graph_node.h"
#include "play/networks.h"
#include "solve/context.h"

namespace fishcore {

// What is asked about `player`: with three or four, how it does against a coalition.
inline int lone_in(const State& state, int player) { return state.players == 2 ? kNoCoalition : player; }

// The player's margin, by an opinion of that question.
inline Value margin_by(const Opinion& opinion, const State& state, int player) {
    return state.margin(player) + (state.players == 2 && state.turn != player ? -1 : 1) * opinion.to_come[0];
}

struct PlayTables {
    PlayTables(ProofTables& proof_tables, std::size_t estimate_bytes, std::size_t evaluation_bytes,
               const PlayNetworks& own_networks)
        : proof(proof_tables),
          solo(proof_tables.solo),
          networks(own_networks),
          estimates(estimate_bytes / 2),
          graph(estimate_bytes / 2),
          evaluations(evaluation_bytes) {}

    // Must come before the threads search.
    void open() {
        estimates.open();
        evaluations.open();
    }

    // For a state that keep_contested has left something of. `lone` is for three and four players.
    Opinion opinion(const State& state, const Reaches& reaches, int lone = kNoCoalition) const {
        if (state.players == 2) return opinion_of(networks.two, state, solo.ice, reaches);
        return opinion_of(lone == kNoCoalition ? networks.more : networks.coalition, state, solo.ice, reaches, lone);
    }
    Opinion opinion(const State& state, const Reaches& reaches, NodeCounter& counter, int lone = kNoCoalition) {
        return remembered(evaluations, loose_key_of(state, lone), state, counter,
                          [&] { return opinion(state, reaches, lone); });
    }

    ProofTables& proof;  // must be open for a search with two sides
    SoloTable& solo;
    const PlayNetworks& networks;
    TranspositionTable<2> estimates;
    TranspositionTable<2, GraphNode> graph;
    OpinionTable evaluations;
};

}  // namespace fishcore
