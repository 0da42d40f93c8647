// The depth-limited search for positions too big to prove. Like the proof, it sets all rivals against the player.
#pragma once

#include <functional>
#include <vector>

#include "search/crew.h"

namespace fishcore {

struct Estimate {
    Value margin = 0;
    std::vector<Move> line;
    int depth = 0;  // the last finished iteration
};

// Deepens `estimate` as far as `depth`, calling `on_progress` after each iteration. It stays usable after Stopped.
void deepen(Crew& crew, const State& state, int player, int depth, Estimate& estimate,
            const std::function<void()>& on_progress);

}  // namespace fishcore
