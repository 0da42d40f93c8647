// The owner of the tables, and the way in to every search.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "search/blur.h"
#include "search/worker.h"

namespace fishcore {

struct Limits {
    double seconds = kEndlessSeconds;
    Nodes nodes = kEndlessNodes;
    std::optional<int> depth = std::nullopt;  // runs the estimating search alone
    int threads = 1;
    Blur blur = {};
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
    std::function<void()> poll;  // see Budget
    std::function<void(const Solution&)> progress;
};

struct RegionReport {
    Region region;
    bool is_private = false;
    std::vector<Move> route;
};

// One call at a time. Listeners run on the calling thread, and what they throw comes out of the call.
class Engine {
  public:
    explicit Engine(std::size_t bytes) : tables_(bytes) {}

    std::size_t bytes() const { return tables_.capacity; }
    // Makes it as good as new, but keeps the memory that a small search needs.
    void forget() { tables_.forget(); }

    Solution solve(State state, const Ice& ice, int player, const Limits& limits, Goal goal,
                   const Listener& listener = {});
    // kNoMove when the game is over.
    Move choose(State state, const Ice& ice, const Limits& limits, const Listener& listener = {});
    // Placing must have ended.
    std::vector<RegionReport> regions(const State& state, const Ice& ice, const Listener& listener = {});

  private:
    Limits prepare(const State& state, const Ice& ice, Limits limits);

    Tables tables_;
};

}  // namespace fishcore
