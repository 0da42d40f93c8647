// Estimates a margin with two searches that take turns. In its first thousands of nodes the graph search comes as close
// to proven margins as the alpha-beta does in three times as many. Later the alpha-beta closes in faster.
#pragma once

#include "play/graph_search.h"

namespace fishcore {

class Estimator {
  public:
    static constexpr Nodes kUsualGraphNodes = 50'000;

    Estimator(PlayTables& tables, const State& state, int player, Skill skill = {})
        : tables_(tables), state_(state), player_(player), skill_(skill) {}

    // The most that the graph search gets. With none, the result is the alpha-beta's alone.
    void allow_graph(Nodes nodes) { graph_nodes_ = nodes; }
    // What the margin is taken to be before any search.
    void start_from(Value margin) { deep_.margin = margin; }

    // One iteration of either search. After Stopped the estimate is still usable, and the tables keep most of the work.
    void iterate(ThreadPool& pool);
    bool can_deepen() const { return depth() < deepest_iteration(state_); }

    int depth() const { return deep_.depth; }
    // The depth at which the alpha-beta alone would be as sure.
    int worth_in_plies() const;
    Value margin() const;
    const std::vector<Move>& line() const { return graph_weight() > 0.3 ? wide_.line : deep_.line; }

  private:
    double graph_weight() const;

    PlayTables& tables_;
    State state_;
    int player_;
    Skill skill_;
    Nodes graph_nodes_ = kUsualGraphNodes;
    Estimate deep_;
    GraphEstimate wide_;
    Nodes deep_nodes_ = 0;
    Nodes wide_nodes_ = 0;
    Nodes finished_deep_nodes_ = 0;  // up to the end of the last iteration
};

}  // namespace fishcore
