#include "solve/proof_cost.h"

#include <cmath>
#include <numeric>

#include "board/reach.h"
#include "board/shape.h"
#include "solve/networks.h"

namespace fishcore {
namespace {

constexpr int kOneProbe = 150;  // less than the whole proof

// The base-2 logarithm, in hundredths. The term for placing is set from whole games on small boards.
int log_nodes(const State& state) {
    const CostTerms terms = cost_terms_of(state);
    const CostTerms& weights = state.players == 2 ? proof_networks().cost_for_two : proof_networks().cost_for_more;
    return std::inner_product(terms.begin(), terms.end(), weights.begin(),
                              state.placing() ? 240 * state.in_hand() - 350 : 0);
}

// Straight between whole powers, so that every machine gets the same number.
double power_of_two(int hundredths) {
    hundredths = std::max(hundredths, 0);
    return std::ldexp(1 + hundredths % 100 / 100.0, hundredths / 100);
}

}  // namespace

CostTerms cost_terms_of(const State& state) {
    const Bitboard contested = state.placing() ? state.free : contested_in(reaches_of(state));
    int largest_area = 0;
    for (Bitboard rest = contested; rest != 0;) {
        const Bitboard area = flood_fill(lowest(rest), rest);
        rest ^= area;
        largest_area = std::max(largest_area, count(area));
    }
    int borders = 0;
    int exits = 0;
    for (const Bitboard side : sides_of(contested)) {
        borders += count(side & contested);
        exits += count(side & state.all_penguins());
    }
    return {1, count(contested), largest_area, borders, exits};
}

double predicted_proof_nodes(const State& state) { return power_of_two(log_nodes(state)); }

int proof_doublings(const State& state) { return log_nodes(state) / 100; }

double predicted_probe_nodes(const State& state, Value lead) {
    constexpr int kPerFish = 35;
    return power_of_two(log_nodes(state) - kOneProbe - kPerFish * std::abs(lead) / kFish);
}

int predicted_effort(const State& state) { return (log_nodes(state) - kOneProbe) * kLogUnit / 144; }

}  // namespace fishcore
