#include "solve/proof_cost.h"

#include <cmath>

#include "board/reach.h"
#include "board/shape.h"
#include "solve/networks.h"

namespace fishcore {
namespace {

// A least-squares fit of the base-2 logarithm, in hundredths, over proofs of positions from engine games: see
// training/fit_proof_cost.py. The term for placing is set from whole games on small boards.
int log_nodes(const State& state) {
    const Bitboard contested = state.placing() ? state.free : contested_in(reaches_of(state));
    int largest_area = 0;
    for (Bitboard rest = contested; rest != 0;) {
        const Bitboard area = flood_fill(lowest(rest), rest);
        rest ^= area;
        largest_area = std::max(largest_area, count(area));
    }
    int borders = 0;  // between two floes, counted from both
    int exits = 0;
    for (const Bitboard side : sides_of(contested)) {
        borders += count(side & contested);
        exits += count(side & state.all_penguins());
    }
    const int placing =
        state.placing() ? 240 * (state.hand[0] + state.hand[1] + state.hand[2] + state.hand[3]) - 350 : 0;
    const auto& [base, per_floe, per_largest, per_border, per_exit] =
        state.players == 2 ? proof_networks().cost_for_two : proof_networks().cost_for_more;
    return base + per_floe * count(contested) + per_largest * largest_area + per_border * borders + per_exit * exits +
           placing;
}

// Straight between whole powers, so that every machine gets the same number.
double power_of_two(int hundredths) {
    hundredths = std::max(hundredths, 0);
    return std::ldexp(1 + hundredths % 100 / 100.0, hundredths / 100);
}

}  // namespace

double predicted_proof_nodes(const State& state) { return power_of_two(log_nodes(state)); }

double predicted_probe_nodes(const State& state, Value lead) {
    constexpr int kOneProbe = 150;
    constexpr int kPerFish = 35;
    return power_of_two(log_nodes(state) - kOneProbe - kPerFish * std::abs(lead) / kFish);
}

}  // namespace fishcore
