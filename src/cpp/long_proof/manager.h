// The manager of a long proof: chooses the question, hands out its leaves, and takes in the results.
#pragma once

#include <map>
#include <vector>

#include "engine/query.h"
#include "long_proof/plan.h"
#include "long_proof/work_left.h"
#include "play/evaluate.h"

namespace fishcore {

class ProofManager {
  public:
    struct Assignment {
        int id;
        int worker;
        ProofNode* node;
        Job job;
        Nodes budget = 0;
    };
    struct Status {
        Solution solution;  // for the player to move
        int open_leaves = 0;
        WorkLeft nodes_left;
    };

    // `root` has two players.
    ProofManager(const Position& root, bool outcome_only, const ProofTree::Lookup& stored);

    bool is_finished();
    // At most one job for each entry of `idle`, which names a worker once for each job that it could take. Without
    // a `budget` the manager sets its own.
    std::vector<Assignment> assign(const std::vector<int>& idle, std::optional<Nodes> budget);
    // Each job must come back once, with an empty result if it was lost or cancelled.
    void finish(int id, const JobResult& result);
    // The running jobs whose answers are no longer wanted.
    std::vector<int> pointless();

    // Both are given the nodes of all runs.
    Status status(Nodes searched);
    WorkSigns work_signs(Nodes searched);
    ProofTree& tree() { return tree_; }

  private:
    void think();
    Nodes estimate_due();
    Nodes usual_budget() const;
    std::optional<Attempt> next_attempt();
    Attempt outcome_attempt();
    Attempt margin_attempt();
    std::optional<Attempt> extend_line();
    Move likeliest_move();
    int choose_step(const std::vector<Plan::Step>& steps, const std::vector<const ProofNode*>& path) const;

    ProofTree tree_;
    Evaluation evaluation_;  // of the root: its doubt says how far an estimate may be off
    bool outcome_only_;
    Value now_;  // the root's margin so far

    bool thought_ = false;  // whether the next three are up to date
    std::optional<Attempt> attempt_;
    std::optional<Plan> plan_;
    std::vector<Move> line_;

    std::map<int, Assignment> running_;
    std::map<int, std::vector<const ProofNode*>> paths_;  // to each worker's last leaf
    int jobs_ = 0;
    double estimates_begun_ = 0;  // nodes in this run, for moves
    double nodes_ = 0;            // and for the leaves
    double predicted_nodes_ = 0;  // for the leaves that were answered, in all runs
};

}  // namespace fishcore
