#include "solve/quick_evaluation.h"

#include "endgame/contested.h"
#include "solve/networks.h"

namespace fishcore {
namespace {

constexpr int kSummary = QuickEvaluation::kSummary;
using Inputs = Activations<QuickEvaluation::kActivations>;

FISHCORE_INLINE void summarise(const QuickEvaluation& network, const PlayerFeatures& player, std::int16_t* summary) {
    for (int i = 0; i < player.penguins; ++i)
        network.penguin.add_to<0, Counts<kPenguinFeatures>::kStride>(summary, player.each.of(i));
    for (int i = 0; i < kPlayerFeatures; ++i)
        summary[QuickEvaluation::kPenguinWidth + i] = static_cast<std::int16_t>(player.overall[i] << kActivationBits);
}

FISHCORE_INLINE Value evaluate(const QuickEvaluation& network, std::int16_t* inputs) {
    network.hidden.write<kActivationBits>(inputs + 2 * kSummary, inputs);
    return network.output.of(inputs) / ((1 << (kWeightBits + kActivationBits)) / kFish);
}

void add_catches_to_come(State& state, const Ice& ice, const Reaches& reaches) {
    Features features;
    extract_features(state, ice, reaches, features);
    const QuickEvaluation& network = state.placing() ? proof_networks().more_placing : proof_networks().more_sliding;
    std::array<Activations<kSummary>, kMaxPlayers> summaries{};
    for (int player = 0; player < state.players; ++player)
        summarise(network, features[player], summaries[player].data());
    for (int player = 0; player < state.players; ++player) {
        if (!state.plays(player)) continue;
        alignas(32) Inputs inputs{};
        for (int i = 0; i < kSummary; ++i) {
            inputs[i] = summaries[player][i];
            inputs[kSummary + i] = static_cast<std::int16_t>(summaries[player ^ 1][i] + summaries[player ^ 2][i] +
                                                             summaries[player ^ 3][i]);
        }
        state.score[player] += evaluate(network, inputs.data());
    }
}

Value margin_to_come(const State& state, const Ice& ice, const Reaches& reaches) {
    Features features;
    extract_features(state, ice, reaches, features);
    const QuickEvaluation& network = proof_networks().two_sliding;
    alignas(32) Inputs inputs{};
    summarise(network, features[state.turn], inputs.data());
    summarise(network, features[state.turn ^ 1], &inputs[kSummary]);
    return evaluate(network, inputs.data());
}

Value margin_with(const State& state, int player, Value to_come) {
    return state.margin(player) + (state.turn == player ? to_come : -to_come);
}

}  // namespace

Value expected_margin(State& state, int player, SoloSolver& solo) {
    Reaches reaches;
    if (!keep_contested(state, solo, reaches)) return state.margin(player);
    if (state.players == 2) return margin_with(state, player, margin_to_come(state, solo.ice(), reaches));
    State end = state;
    add_catches_to_come(end, solo.ice(), reaches);
    return end.margin(player);
}

Value margin_by_value_network(State state, SoloSolver& solo) {
    Reaches reaches;
    if (!keep_contested(state, solo, reaches)) return state.margin(0);
    const GraphNetwork<2>::Pass pass(proof_networks().value, state, solo.ice(), reaches);
    return margin_with(state, 0, pass.to_come()[0]);
}

}  // namespace fishcore
