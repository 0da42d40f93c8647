#include "play/evaluate.h"

#include <cmath>
#include <numeric>

namespace fishcore {

// The network sees only the contested regions. A private slide just waits, which is seldom best while a fight goes on.
std::array<int, kMaxMoves> lags_of(const State& state, const PlayTables& tables, SoloSolver& solo) {
    constexpr int kPrivateLag = 3 * Opinion::kLagUnit;
    const Ice& ice = solo.ice();
    State contested = state;
    Reaches reaches;
    const bool fights = keep_contested(contested, solo, reaches) && contested.turn == state.turn;
    const Opinion opinion = fights ? tables.opinion(contested, reaches) : Opinion{};
    const Moves known = fights ? contested.moves(ice) : Moves();
    const Moves all = state.moves(ice);
    std::array<int, kMaxMoves> lags{};
    for (int i = 0; i < all.size(); ++i) {
        if (const auto place = static_cast<int>(std::ranges::find(known, all[i]) - known.begin());
            place < known.size()) {
            lags[i] = opinion.lag(place);
            continue;
        }
        State next = state.played(all[i], ice);
        keep_contested(next, solo, reaches);
        const Value wasted = std::max(contested.score[state.turn] - next.score[state.turn], 0);
        lags[i] = kPrivateLag + wasted * kPrivateLag / kFish;
    }
    return lags;
}

std::vector<float> policy_of(const State& state, const PlayTables& tables, SoloSolver& solo) {
    const std::array<int, kMaxMoves> lags = lags_of(state, tables, solo);
    std::vector<float> chances(state.moves(solo.ice()).size());
    const int least = *std::min_element(lags.begin(), lags.begin() + std::ssize(chances));
    for (std::size_t i = 0; i < chances.size(); ++i)
        chances[i] = std::exp(static_cast<float>(least - lags[i]) / Opinion::kLagUnit);
    const float total = std::accumulate(chances.begin(), chances.end(), 0.0F);
    for (float& chance : chances) chance /= total;
    return chances;
}

}  // namespace fishcore
