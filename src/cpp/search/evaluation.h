// A guess at how a position will end.
#pragma once

#include "search/worker.h"

namespace fishcore {

using Scores = std::array<Value, kMaxPlayers>;

// Everyone's final score, judged by who is nearest to which floes.
Scores expected_scores(const State& state, Worker& worker);

inline Value margin_in(const Scores& scores, int players, int player) {
    Value rival = -kInfinite;
    for (int other = 0; other < players; ++other) {
        if (other != player) rival = std::max(rival, scores[other]);
    }
    return scores[player] - rival;
}

}  // namespace fishcore
