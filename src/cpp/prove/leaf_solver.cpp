#include "prove/leaf_solver.h"

#include <numeric>
#include <stdexcept>
#include <utility>

#include "solve/paranoid_search.h"
#include "solve/two_player_search.h"

namespace fishcore {
namespace {

constexpr int kSpareNumbers = 4096;
constexpr int kEstimateShare = 40;  // a leaf that runs over gets this part of its budget again, for an estimate

}  // namespace

// The estimates that order placements keep a history for each thread number, and every call counts its threads from 0.
// So while a thread searches placements it takes a number that no other has.
class LeafSolver::OwnNumber {
  public:
    OwnNumber(LeafSolver& solver, SearchThread& thread) : solver_(solver), thread_(thread), former_(thread.number) {
        const std::scoped_lock lock(solver_.numbering_);
        if (solver_.spare_numbers_.empty()) throw std::runtime_error("too many threads share one solver");
        thread_.number = solver_.spare_numbers_.back();
        solver_.spare_numbers_.pop_back();
    }
    OwnNumber(const OwnNumber&) = delete;
    OwnNumber& operator=(const OwnNumber&) = delete;
    ~OwnNumber() {
        const std::scoped_lock lock(solver_.numbering_);
        solver_.spare_numbers_.push_back(std::exchange(thread_.number, former_));
    }

  private:
    LeafSolver& solver_;
    SearchThread& thread_;
    int former_;
};

LeafSolver::LeafSolver(const Position& root, std::size_t bytes) : root_(root.state()), tables_(bytes) {
    tables_.prepare(root_, root.ice());
    if (!root_.placing()) return;
    spare_numbers_.resize(kSpareNumbers);
    std::iota(spare_numbers_.begin(), spare_numbers_.end(), kMostThreads);
    tables_.play.open(kMostThreads + kSpareNumbers);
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
        limits.allow(kNoTimeLimit, limits.nodes() + budget / kEstimateShare);
    }
    if (result.ran_over || !job.question) estimate(pool, state, result);
    pool.main().counter.flush();
    result.nodes = limits.nodes();
    return result;
}

Value LeafSolver::test(const State& state, Question question, int cut_logit, SearchThread& thread) {
    ProofContext context(tables_.proof, thread);
    const auto [beta, game] = question;
    if (state.placing()) {
        const OwnNumber own(*this, thread);
        return ParanoidSearch(context, 0).test(state, game_searched(state, question), beta);
    }
    TwoPlayerSearch search(context);
    if (state.turn == 0) return search.test(Node::of(state), {game, beta, cut_logit});
    return -search.test(Node::of(state), {flipped(game), 1 - beta, cut_logit});
}

void LeafSolver::estimate(ThreadPool& pool, const State& state, JobResult& result) {
    constexpr std::size_t kOwnBytes = std::size_t{1} << 20;
    const std::unique_lock shared(estimating_, std::try_to_lock);
    PlayTables own(tables_.solo, kOwnBytes, kOwnBytes);
    Estimate found;
    try {
        while (found.depth < deepest_iteration(state)) deepen(pool, shared ? tables_.play : own, state, 0, found);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the last whole iteration counts
    }
    result.estimate = found.margin;
    result.depth = found.depth;
}

}  // namespace fishcore
