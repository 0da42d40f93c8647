// Time management for the moves of a position: each has an AnytimeSearch, and they take turns.
#pragma once

#include "engine/anytime_search.h"

namespace fishcore {

class Analysis {
  public:
    Analysis(Goal goal, int top) : goal_(goal), top_(top) {}

    // `search` is about the position after `move`.
    void add(Move move, AnytimeSearch& search) { moves_.push_back({move, &search}); }
    void run(SearchController& controller);
    // Best first. Each has the nodes and seconds that its move has had, and `testing` only during its turn.
    Solutions solutions() const;

  private:
    struct Candidate {
        Move move;
        AnytimeSearch* search;
        Nodes nodes = 0;
        Nodes visited = 0;
        double seconds = 0;
    };
    struct Ranked {
        std::size_t place;  // in `moves_`
        Solution solution;
    };

    std::vector<Ranked> ranking() const;
    bool take_turn(SearchController& controller);
    template <class Work>
    void charge(Candidate& candidate, SearchController& controller, Work work);

    Goal goal_;
    std::size_t top_;
    std::vector<Candidate> moves_;
    const Candidate* searched_ = nullptr;  // during its turn
};

}  // namespace fishcore
