// What an engine is asked, and how it answers.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "play/chance.h"
#include "play/skill.h"
#include "runtime/limits.h"

namespace fishcore {

struct SearchOptions {
    double seconds = kNoTimeLimit;
    Nodes nodes = kNoNodeLimit;
    std::optional<int> depth = std::nullopt;  // runs the estimating search alone, unless it covers the game
    int threads = 1;
    Skill skill = {};
};

enum class Goal : std::uint8_t {
    kLine,     // the margin, and best play to the end
    kOutcome,  // win, draw or loss
    kMove,     // the margin, and a move that achieves it
};

// Which moves an analysis is about.
struct Selection {
    std::vector<Move> moves;  // legal ones, each once
    int top = kMaxMoves;      // how many of the best of them are wanted
};

struct Solution {
    std::vector<Move> line;
    bool exact = false;
    Value margin = 0;    // in whole fish, unless a bound holds it back
    Value expected = 0;  // the same with fractions
    Value error = 0;     // nine times in ten the true margin is no further from that
    Value lower = 0;
    Value upper = 0;
    Chances chances{};
    int depth = 0;
    Nodes nodes = 0;
    std::optional<Nodes> visited = std::nullopt;  // see SearchLimits
    double seconds = 0;
    std::optional<Value> testing = std::nullopt;  // see Proof
    int settled_moves = 0;
};
using Solutions = std::vector<Solution>;

struct Listener {
    std::function<void()> poll;  // see SearchLimits
    std::function<void(const Solutions&)>
        progress;  // is given one for a position, and one for each move of an analysis
};

}  // namespace fishcore
