// The owner of the tables, and the way in to every search.
#pragma once

#include <list>
#include <vector>

#include "engine/anytime_search.h"

namespace fishcore {

struct RegionReport {
    Region region;
    std::optional<Catch> best;  // if it is private
};

// One call at a time. Listeners run on the calling thread, and what they throw comes out of the call.
class Engine {
  public:
    explicit Engine(std::size_t bytes, const PlayNetworks& networks = play_networks()) : tables_(bytes, networks) {}

    std::size_t bytes() const { return tables_.capacity; }
    // Makes it as good as new, but keeps the memory that a small search needs.
    void forget();

    // These two go on where an earlier call about the same position stopped, unless they are given a depth.
    Solution solve(const State& state, const Ice& ice, int player, SearchOptions options, Goal goal,
                   const Listener& listener = {});
    Solutions analyze(const State& state, const Ice& ice, int player, const Selection& selection, SearchOptions options,
                      Goal goal, const Listener& listener = {});
    // The same two for three and four players who each play for themselves: see forecast.h.
    Solution forecast(const State& state, const Ice& ice, int player, SearchOptions options,
                      const Listener& listener = {});
    Solutions forecast(const State& state, const Ice& ice, int player, const Selection& selection,
                       SearchOptions options, const Listener& listener = {});
    // kNoMove when the game is over.
    Move choose(State state, const Ice& ice, SearchOptions options, const Listener& listener = {});
    Evaluation evaluate(const State& state, const Ice& ice, int player);
    // See policy_of. Empty when the game is over.
    std::vector<float> policy(const State& state, const Ice& ice);
    // Placing must have ended.
    std::vector<RegionReport> regions(const State& state, const Ice& ice, SearchOptions options,
                                      const Listener& listener = {});

  private:
    void prepare(const State& state, const Ice& ice, SearchOptions& options, bool for_proofs = true);
    template <class Look>
    auto without_search(const State& state, const Ice& ice, Look look);
    AnytimeSearch& search_of(const State& state, int player);

    Tables tables_;
    std::list<AnytimeSearch> searches_;  // the latest first
};

}  // namespace fishcore
