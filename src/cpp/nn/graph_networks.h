// The trained graph networks.
#pragma once

#include "nn/graph_network.h"

namespace fishcore {

using TwoPlayerNetwork = GraphNetwork<2, 4>;
using MultiplayerNetwork = GraphNetwork<kMaxPlayers, 3>;

const TwoPlayerNetwork& two_player_network();
const MultiplayerNetwork& multiplayer_network();

// A pass counts as so many nodes, which take about as long.
inline int nodes_per_pass(Bitboard free) { return 2 + count(free) / 8; }

}  // namespace fishcore
