#include "search/evaluation.h"

namespace fishcore {
namespace {

constexpr int kFlockWidth = 32;
constexpr int kHiddenWidth = 32;
constexpr int kSummary = kFlockWidth + kPlayerFeatures;

// One layer turns each penguin into signals, which are summed for each player. A second weighs one player against
// the others. With two players the output is the margin still to come, and with more that player's further catch.
struct Network {
    Layer<kPenguinFeatures, kFlockWidth> penguin;
    Layer<2 * kSummary, kHiddenWidth> hidden;
    Output<2 * kSummary + kHiddenWidth> output;

    using Inputs = Signals<kInsight>;  // the player, the others, and room for the hidden layer
    static_assert(kInsight == 2 * kSummary + kHiddenWidth);

    FISHCORE_INLINE void summarise(const PlayerFeatures& player, std::int16_t* summary) const {
        for (int i = 0; i < player.penguins; ++i)
            penguin.add_to<0, Counts<kPenguinFeatures>::kStride>(summary, player.each.of(i));
        for (int i = 0; i < kPlayerFeatures; ++i) {
            summary[kFlockWidth + i] = static_cast<std::int16_t>(player.overall[i] << kSignalBits);
        }
    }
    FISHCORE_INLINE Value judge(std::int16_t* inputs) const {
        hidden.add_to<kSignalBits>(inputs + 2 * kSummary, inputs);
        return output.of(inputs) / ((1 << (kWeightBits + kSignalBits)) / kFish);
    }
};

constexpr Network kDuelSliding{
#include "search/weights/duel_sliding.inc"
};
constexpr Network kDuelPlacing{
#include "search/weights/duel_placing.inc"
};
constexpr Network kCrowdSliding{
#include "search/weights/crowd_sliding.inc"
};
constexpr Network kCrowdPlacing{
#include "search/weights/crowd_placing.inc"
};

Scores contested_scores(const State& state, const Ice& ice, const Reaches& reaches) {
    Features features;
    describe(state, ice, reaches, features);
    const Network& network = state.placing() ? kCrowdPlacing : kCrowdSliding;
    std::array<Signals<kSummary>, kMaxPlayers> summaries{};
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
        scores[player] += network.judge(inputs.data());
    }
    return scores;
}

}  // namespace

bool keep_contested(State& state, Worker& worker, Reaches& reaches) {
    reaches = reaches_of(state);
    if (!state.placing()) {
        const Region live = regions_of_areas(contested_in(reaches), reached_by_any(reaches), state.all_penguins());
        for (int player = 0; player < state.players; ++player) {
            if (const Cells apart = reaches[player] & ~live.floes; apart != 0) {
                state.score[player] += worker.catcher.estimate(apart, state.penguins[player]);
            }
            state.penguins[player] &= live.penguins;
            reaches[player] &= live.floes;
        }
        state.free = live.floes;
    }
    if (state.skip_stuck(worker.ice)) return true;
    state.free = 0;
    return false;
}

Value expected_margin(State& state, int player, Worker& worker) {
    Reaches reaches;
    if (!keep_contested(state, worker, reaches)) return state.margin(player);
    return contested_margin(state, player, worker.ice, reaches);
}

Value look_into(const State& state, const Ice& ice, const Reaches& reaches, std::int16_t* insight) {
    Features features;
    describe(state, ice, reaches, features);
    const Network& network = state.placing() ? kDuelPlacing : kDuelSliding;
    std::fill_n(insight, kInsight, std::int16_t{0});
    network.summarise(features[state.turn], insight);
    network.summarise(features[state.turn ^ 1], insight + kSummary);
    return network.judge(insight);
}

Value contested_margin(const State& state, int player, const Ice& ice, const Reaches& reaches) {
    if (state.players != 2) return margin_in(contested_scores(state, ice, reaches), state.players, player);
    alignas(32) Network::Inputs insight;
    const Value to_come = look_into(state, ice, reaches, insight.data());
    return state.margin(player) + (state.turn == player ? to_come : -to_come);
}

Scores expected_scores(State& state, Worker& worker) {
    Reaches reaches;
    return keep_contested(state, worker, reaches) ? contested_scores(state, worker.ice, reaches) : state.score;
}

}  // namespace fishcore
