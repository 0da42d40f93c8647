// What play.weights holds.
#pragma once

#include "nn/graph_network.h"
#include "play/chance.h"

namespace fishcore {

struct PlayNetworks {
    explicit PlayNetworks(const Bundle& bundle);

    GraphNetwork<2> two;
    GraphNetwork<kMaxPlayers> more;  // everyone for themselves
    GraphNetwork<kMaxPlayers> coalition;
    // By the number of players, from two.
    std::array<Spread, 3> chance;
    std::array<Spread, 3> error;
    std::array<Spread, 3> tree_chance;  // at the tree search's leaves
    std::array<Spread, 3> tree_error;
};

// Made on first use: while a module is loading, nobody has yet checked that the processor can run it.
const PlayNetworks& play_networks();

}  // namespace fishcore
