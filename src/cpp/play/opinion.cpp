#include "play/opinion.h"

#include "nn/graph_networks.h"

namespace fishcore {
namespace {

template <class Network>
Opinion ask(const Network& network, const State& state, const Ice& ice, const Reaches& reaches) {
    const typename Network::Pass pass(network, state, ice, reaches);
    Opinion opinion{{}, {}, 1};
    std::ranges::transform(pass.to_come(), opinion.to_come.begin(), [](Value value) {
        return static_cast<std::int16_t>(std::clamp(value, -127 * kFish, 127 * kFish));
    });
    const Moves moves = state.moves(ice);
    std::array<int, kMaxMoves> logits;
    pass.write_logits(moves, logits.data());
    const int size = std::min<int>(moves.size(), opinion.lags.size());
    const int top = *std::max_element(logits.begin(), logits.begin() + size);
    for (int i = 0; i < size; ++i)
        opinion.lags[i] =
            static_cast<std::uint8_t>(std::min((top - logits[i]) / (kLogUnit / Opinion::kLagUnit), Opinion::kMostLag));
    return opinion;
}

}  // namespace

Opinion opinion_of(const State& state, const Ice& ice, const Reaches& reaches) {
    return state.players == 2 ? ask(two_player_network(), state, ice, reaches)
                              : ask(multiplayer_network(), state, ice, reaches);
}

Opinion opinion_of(const State& state, const Ice& ice, const Reaches& reaches, OpinionTable& table,
                   NodeCounter& counter) {
    // No proof rests on these entries, so a hash may stand for most of the position.
    const std::uint64_t rest = Key<4>{state.penguins, std::bit_cast<std::uint32_t>(state.hand)}.hash();
    const Key<2> key{{state.free, rest | 1}, static_cast<std::uint32_t>(state.players * kMaxPlayers + state.turn)};
    const std::uint64_t hash = key.hash();
    Opinion opinion = table.find(key, hash);
    if (opinion.work != 0) return opinion;
    counter.charge(nodes_per_pass(state.free));
    opinion = opinion_of(state, ice, reaches);
    table.store(key, hash, opinion, counter);
    return opinion;
}

}  // namespace fishcore
