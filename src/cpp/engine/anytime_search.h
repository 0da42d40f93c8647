// Time management for one position: takes turns between estimating, tightening the bounds and proving.
//
// The turns depend only on the nodes spent so far, and never on a limit. So a longer run is the continuation of a
// shorter one, whether it happens in one call or in several.
#pragma once

#include "engine/search_controller.h"
#include "engine/tables.h"
#include "play/estimator.h"
#include "play/evaluate.h"
#include "solve/root_solver.h"

namespace fishcore {

// What a search is to find out.
struct Aim {
    Goal goal;
    std::optional<Value> compared_with = std::nullopt;  // in place of the goal: is the margin at least this?
    bool estimate_only = false;

    bool is_one_probe() const { return goal == Goal::kOutcome || compared_with; }
};

class AnytimeSearch {
  public:
    AnytimeSearch(Tables& tables, const State& state, int player, Skill skill = {});

    bool is_about(const State& state, int player) const { return state == given_ && player == player_; }
    Nodes nodes() const { return spent_[kEstimate] + spent_[kTighten] + spent_[kProve]; }
    bool has_reached(const Aim& aim) const;

    void allow_graph(Nodes nodes) { estimate_.allow_graph(nodes); }
    // Comes before any search. It works even if the call is over.
    void evaluate_root(SearchController& controller);
    // Goes on for at most `nodes`, or until the aim or the call's limit is reached.
    void advance(SearchController& controller, const Aim& aim, Nodes nodes = kNoNodeLimit);
    // Only estimates, up to `depth`, and starts no iteration once `enough` says so.
    void deepen_to(SearchController& controller, int depth, const std::function<bool()>& enough = {});
    // Only proves, for at most `nodes` or until the call has used `share` of its limits.
    void prove(SearchController& controller, const Aim& aim, double share, Nodes nodes = kNoNodeLimit);
    // Ends a call: every move is looked at, even if that takes a moment more.
    void conclude(SearchController& controller);

    // Without nodes and seconds, which belong to the call. Without `coalition` the estimate is the evaluation's.
    Solution solution(bool coalition = true) const;

  private:
    enum Task : std::uint8_t { kEstimate, kTighten, kProve };
    using ByTask = std::array<Nodes, 3>;

    void plan_round(const Aim& aim);
    void work(SearchController& controller, Task task, const Aim& aim);
    bool run(SearchController& controller, Task task, Nodes nodes, double share, const std::function<void()>& work);
    void iterate(SearchController& controller);

    Tables& tables_;
    State given_;
    State state_;  // with a player to move who can
    int player_;
    std::unique_ptr<Proof> proof_;  // null if the game is over
    std::optional<Evaluation> evaluation_;
    Estimator estimate_;
    std::optional<Value> guess_;  // that the proof starts from
    ByTask spent_{};
    ByTask round_ends_{};  // how much each task is to have spent when this round ends
    double planned_ = 0;   // nodes, up to the end of this round
    bool planned_one_probe_ = false;
};

}  // namespace fishcore
