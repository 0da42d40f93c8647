// A worker of a long proof: solves leaves within a budget, and keeps its tables from one to the next.
#pragma once

#include <functional>

#include "board/position.h"
#include "engine/tables.h"
#include "long_proof/job.h"

namespace fishcore {

class LeafSolver {
  public:
    static constexpr int kMostThreads = 1024;  // in one call

    LeafSolver(const Position& root, std::size_t bytes);

    // Whether `leaf` lies on the root's ice, as it must for the tables to hold for it.
    bool is_for(const Position& leaf) const;

    // Several threads may call this at once, and then share the tables. `stops` is asked on the calling thread.
    JobResult solve(const Position& leaf, const Job& job, Nodes budget, int threads,
                    const std::function<bool()>& stops);

  private:
    Value test(const State& state, Question question, int cut_logit, SearchThread& thread);
    void estimate(ThreadPool& pool, const State& state, JobResult& result);

    State root_;
    Tables tables_;
};

}  // namespace fishcore
