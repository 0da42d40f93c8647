// The depth-limited search for positions too big to prove. Like the proof, it sets all rivals against the player.
#pragma once

#include <functional>
#include <vector>

#include "search/blur.h"
#include "search/crew.h"

namespace fishcore {

// Doubtful moves are searched less deeply, so iterations past the end of the game still learn something.
inline constexpr int kSpareDepth = 8;

struct Estimate {
    Blur blur;
    Value margin = 0;
    std::vector<Move> line;
    int depth = 0;  // the last finished iteration
};

// Deepens `estimate` as far as `depth`, or until an iteration ends with `enough` nodes on the calling thread's meter.
// `on_progress` is called after each iteration. It stays usable after Stopped.
void deepen(Crew& crew, const State& state, int player, int depth, Nodes enough, Estimate& estimate,
            const std::function<void()>& on_progress);

}  // namespace fishcore
