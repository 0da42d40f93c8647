// The owner of the tables, and the way in to every search.
#pragma once

#include <vector>

#include "engine/query.h"
#include "engine/tables.h"

namespace fishcore {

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

    Solution solve(State state, const Ice& ice, int player, const SearchOptions& options, Goal goal,
                   const Listener& listener = {});
    // kNoMove when the game is over.
    Move choose(State state, const Ice& ice, const SearchOptions& options, const Listener& listener = {});
    // Placing must have ended.
    std::vector<RegionReport> regions(const State& state, const Ice& ice, const Listener& listener = {});

  private:
    SearchOptions prepare(const State& state, const Ice& ice, SearchOptions options);

    Tables tables_;
};

}  // namespace fishcore
