// What an engine is asked, and how it answers.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "play/skill.h"
#include "runtime/limits.h"

namespace fishcore {

struct SearchOptions {
    double seconds = kNoTimeLimit;
    Nodes nodes = kNoNodeLimit;
    std::optional<int> depth = std::nullopt;  // runs the estimating search alone
    int threads = 1;
    Skill skill = {};
};

enum class Goal : std::uint8_t {
    kLine,     // the margin, and best play to the end
    kOutcome,  // win, draw or loss
    kMove,     // the best move
};

struct Solution {
    std::vector<Move> line;
    bool exact = false;
    Value margin = 0;
    Value lower = 0;
    Value upper = 0;
    int depth = 0;
    Nodes nodes = 0;
};

struct Listener {
    std::function<void()> poll;  // see SearchLimits
    std::function<void(const Solution&)> progress;
};

}  // namespace fishcore
