#include "long_proof/leaf_solver.h"

#include "solve/paranoid_search.h"

namespace fishcore {
namespace {

constexpr int kBudgetsPerEstimate = 40;  // a leaf that runs over gets that part of its budget again

}  // namespace

LeafSolver::LeafSolver(const Position& root, std::size_t bytes) : root_(root.state()), tables_(bytes) {
    tables_.prepare(root_, root.ice());
    tables_.play.open();
}

bool LeafSolver::is_for(const Position& leaf) const {
    const State& state = leaf.state();
    return state.players == 2 && (state.free & ~root_.free) == 0 && (root_.placing() || !state.placing()) &&
           tables_.is_for(state, leaf.ice());
}

JobResult LeafSolver::solve(const Position& leaf, const Job& job, Nodes budget, int threads,
                            const std::function<bool()>& stops) {
    State state = leaf.state();
    state.score = {};
    SearchLimits limits([&] {
        if (stops()) limits.abandon();
    });
    ThreadPool pool(limits, threads);
    JobResult result;
    limits.allow(kNoTimeLimit, budget);
    if (job.question) {
        try {
            result.bound =
                pool.race([&](SearchThread& thread) { return test(state, *job.question, job.cut_logit, thread); });
        } catch (const Stopped&) {
            result.ran_over = !limits.out_of_time();
        }
        pool.main().counter.flush();
        limits.allow(kNoTimeLimit, limits.nodes() + budget / kBudgetsPerEstimate);
    }
    if (result.ran_over || !job.question) estimate(pool, state, result);
    pool.main().counter.flush();
    result.nodes = limits.nodes();
    return result;
}

Value LeafSolver::test(const State& state, Question question, int cut_logit, SearchThread& thread) {
    ProofContext context(tables_.proof, thread);
    return ParanoidSearch(context, 0).test(state, game_searched(state, question), question.beta, cut_logit);
}

void LeafSolver::estimate(ThreadPool& pool, const State& state, JobResult& result) {
    Estimate found;
    try {
        while (found.depth < deepest_iteration(state)) deepen(pool, tables_.play, state, 0, {}, found);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the last whole iteration counts
    }
    result.estimate = found.margin;
    result.depth = found.depth;
}

}  // namespace fishcore
