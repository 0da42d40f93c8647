#include "search/evaluation.h"

namespace fishcore {

Scores expected_scores(const State& state, Worker& worker) {
    const Ice& ice = worker.ice;
    Scores scores = state.score;
    std::array<Cells, kMaxPlayers> fronts{};
    for (int player = 0; player < state.players; ++player) {
        scores[player] += state.hand[player] * 3 * kFish;
        for (Cells penguins = state.penguins[player]; penguins != 0;) {
            const int cell = take_first(penguins);
            const Cells targets = slides(cell, state.free);
            fronts[player] |= targets;
            scores[player] += 10 * count(targets) + 120 * std::min(count(ring(cell) & state.free), 2);
        }
    }
    std::array<Cells, kMaxPlayers> nearest{};
    Cells tied = 0;
    for (Cells unseen = state.free; (fronts[0] | fronts[1] | fronts[2] | fronts[3]) != 0;) {
        Cells layer = 0;
        for (int player = 0; player < state.players; ++player) {
            tied |= layer & fronts[player];
            layer |= fronts[player];
            nearest[player] |= fronts[player];
        }
        unseen &= ~layer;
        for (Cells& front : fronts) front = around(front) & unseen;
    }
    for (int player = 0; player < state.players; ++player) {
        scores[player] += ice.worth(nearest[player] & ~tied) * 3 / 4 + ice.worth(nearest[player] & tied) / 4;
    }
    return scores;
}

}  // namespace fishcore
