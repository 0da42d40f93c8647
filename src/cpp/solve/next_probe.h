// The order of the questions that close in on a margin.
#pragma once

#include <algorithm>

#include "board/state.h"

namespace fishcore {

struct NextProbe {
    Value beta;
    bool expected;
};

// For a value still to come that lies from `low` to `high`, and is estimated at `estimate`. The first probe guesses the
// floes too: a proof for the fish alone is free to waste floes, and much of it would have to be done again. The next
// few go on floe by floe, and after that the fish are settled first.
inline NextProbe next_probe(Value low, Value high, Value estimate, const Ice& ice) {
    const int fish = std::clamp(fish_in(estimate), fish_in(low), fish_in(high));
    const Value guess = fish * kFish + ice.floe * fish * 5 / 9;
    const Value floes = 3 * ice.floe;
    Value beta = std::clamp(guess, low + 1, high);
    if (guess + floes <= low && fish < fish_in(high)) beta = fish * kFish + kFish / 2;
    if (guess - floes > high && fish > fish_in(low)) beta = fish * kFish - kFish / 2;
    return {beta, guess >= beta};
}

}  // namespace fishcore
