#include "nn/chance.h"

namespace fishcore {
namespace {

struct Fit {
    float base;
    float per_floe;
    float per_floe_squared;
    float per_placement;

    float of(const State& state) const {
        const auto placements = static_cast<float>(state.hand[0] + state.hand[1] + state.hand[2] + state.hand[3]);
        const auto floes = static_cast<float>(count(state.free));
        return base + (per_floe + per_floe_squared * floes) * floes + per_placement * placements;
    }
};

// training/calibrate.py fits these to games. The arrays are for two, three and four players. With more than two, an
// evaluation during placing says next to nothing about the winner.
constexpr std::array<Fit, 3> kUnsearched{{{79.5F, 9.9F, 0, 1}, {56, 2.1F, 0.55F, 1000}, {64.7F, 6.6F, 0.36F, 1000}}};
constexpr Fit kAlphaBeta{31, 8.4F, 0, 5.2F};
constexpr float kPliesToHalve = 18;
constexpr std::array<float, 3> kTreeSharpness{1, 1.95F, 1.95F};  // the mean over a tree's leaves blurs their chances

}  // namespace

float lead_per_e(const State& state, int depth) {
    if (depth > 0) return kAlphaBeta.of(state) / (1 + static_cast<float>(depth) / kPliesToHalve);
    return kUnsearched[state.players - 2].of(state) / (depth == kTreeSearch ? kTreeSharpness[state.players - 2] : 1);
}

}  // namespace fishcore
