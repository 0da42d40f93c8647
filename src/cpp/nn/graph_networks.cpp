#include "nn/graph_networks.h"

namespace fishcore {
namespace {

constexpr TwoPlayerNetwork::Weights kTwoPlayers{
#include "nn/weights/two_player_graph.inc"
};
constexpr MultiplayerNetwork::Weights kMultiplayer{
#include "nn/weights/multiplayer_graph.inc"
};

}  // namespace

// Made on first use: while a module is loading, nobody has yet checked that the processor can run it.
const TwoPlayerNetwork& two_player_network() {
    static const TwoPlayerNetwork network(kTwoPlayers);
    return network;
}

const MultiplayerNetwork& multiplayer_network() {
    static const MultiplayerNetwork network(kMultiplayer);
    return network;
}

}  // namespace fishcore
