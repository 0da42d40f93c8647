#include "nn/value.h"

namespace fishcore {
namespace {

constexpr int kPenguinWidth = 32;
constexpr int kHiddenWidth = 32;
constexpr int kSummary = kPenguinWidth + kPlayerFeatures;

// One layer turns each penguin into activations, which are summed for each player. A second weighs one player against
// the others. With two players the output is the margin still to come, and with more that player's further catch.
struct Network {
    Layer<kPenguinFeatures, kPenguinWidth> penguin;
    Layer<2 * kSummary, kHiddenWidth> hidden;
    Output<2 * kSummary + kHiddenWidth> output;

    using Inputs = Activations<kValueActivations>;  // the player, the others, and room for the hidden layer
    static_assert(kValueActivations == 2 * kSummary + kHiddenWidth);

    FISHCORE_INLINE void summarise(const PlayerFeatures& player, std::int16_t* summary) const {
        for (int i = 0; i < player.penguins; ++i)
            penguin.add_to<0, Counts<kPenguinFeatures>::kStride>(summary, player.each.of(i));
        for (int i = 0; i < kPlayerFeatures; ++i) {
            summary[kPenguinWidth + i] = static_cast<std::int16_t>(player.overall[i] << kActivationBits);
        }
    }
    FISHCORE_INLINE Value evaluate(std::int16_t* inputs) const {
        hidden.write<kActivationBits>(inputs + 2 * kSummary, inputs);
        return output.of(inputs) / ((1 << (kWeightBits + kActivationBits)) / kFish);
    }
};

constexpr Network kTwoPlayerSliding{
#include "nn/weights/two_player_sliding.inc"
};
constexpr Network kTwoPlayerPlacing{
#include "nn/weights/two_player_placing.inc"
};
constexpr Network kMultiplayerSliding{
#include "nn/weights/multiplayer_sliding.inc"
};
constexpr Network kMultiplayerPlacing{
#include "nn/weights/multiplayer_placing.inc"
};

Scores contested_scores(const State& state, const Ice& ice, const Reaches& reaches) {
    Features features;
    extract_features(state, ice, reaches, features);
    const Network& network = state.placing() ? kMultiplayerPlacing : kMultiplayerSliding;
    std::array<Activations<kSummary>, kMaxPlayers> summaries{};
    for (int player = 0; player < state.players; ++player)
        network.summarise(features[player], summaries[player].data());
    Scores scores = state.score;
    for (int player = 0; player < state.players; ++player) {
        if (state.penguins[player] == 0 && state.hand[player] == 0) continue;
        alignas(32) Network::Inputs inputs{};
        for (int i = 0; i < kSummary; ++i) {
            inputs[i] = summaries[player][i];
            inputs[kSummary + i] = static_cast<std::int16_t>(summaries[player ^ 1][i] + summaries[player ^ 2][i] +
                                                             summaries[player ^ 3][i]);
        }
        scores[player] += network.evaluate(inputs.data());
    }
    return scores;
}

}  // namespace

bool keep_contested(State& state, SoloSolver& solo, Reaches& reaches) {
    reaches = reaches_of(state);
    if (!state.placing()) {
        const Region live = regions_of_areas(contested_in(reaches), reached_by_any(reaches), state.all_penguins());
        for (int player = 0; player < state.players; ++player) {
            if (const Bitboard apart = reaches[player] & ~live.floes; apart != 0) {
                state.score[player] += solo.estimate(apart, state.penguins[player]);
            }
            state.penguins[player] &= live.penguins;
            reaches[player] &= live.floes;
        }
        state.free = live.floes;
    }
    if (state.skip_stuck(solo.ice())) return true;
    state.free = 0;
    return false;
}

Value expected_margin(State& state, int player, SoloSolver& solo) {
    Reaches reaches;
    if (!keep_contested(state, solo, reaches)) return state.margin(player);
    return contested_margin(state, player, solo.ice(), reaches);
}

Value forward_two_players(const State& state, const Ice& ice, const Reaches& reaches, std::int16_t* activations) {
    Features features;
    extract_features(state, ice, reaches, features);
    const Network& network = state.placing() ? kTwoPlayerPlacing : kTwoPlayerSliding;
    std::fill_n(activations, kValueActivations, std::int16_t{0});
    network.summarise(features[state.turn], activations);
    network.summarise(features[state.turn ^ 1], activations + kSummary);
    return network.evaluate(activations);
}

Value contested_margin(const State& state, int player, const Ice& ice, const Reaches& reaches) {
    if (state.players != 2) return margin_in(contested_scores(state, ice, reaches), state.players, player);
    alignas(32) Network::Inputs activations;
    const Value to_come = forward_two_players(state, ice, reaches, activations.data());
    return state.margin(player) + (state.turn == player ? to_come : -to_come);
}

Scores expected_scores(State& state, SoloSolver& solo) {
    Reaches reaches;
    return keep_contested(state, solo, reaches) ? contested_scores(state, solo.ice(), reaches) : state.score;
}

}  // namespace fishcore
