#include "engine/search_controller.h"

#include "nn/value.h"
#include "play/mcts.h"

namespace fishcore {
namespace {

constexpr double kNodesPerSecond = 2e6;      // roughly; it only steers how the time is divided
constexpr double kWorthEstimating = 3000;    // nodes of proof
constexpr double kProofsPerEstimate = 5000;  // likewise: a better guess saves little
constexpr Nodes kQuickProof = 20'000;
constexpr double kReportSeconds = 0.07;
constexpr double kLongestFirstEstimate = 1e7;

}  // namespace

SearchController::SearchController(Tables& tables, const State& state, int player, const SearchOptions& options,
                                   Goal goal, const Listener& listener)
    : tables_(tables),
      state_(state),
      player_(player),
      options_(options),
      goal_(goal),
      listener_(listener),
      limits_([this] { poll(); }),
      pool_(limits_, options.threads),
      root_(pool_, tables.proof, state, player, [this] { report(); }) {}

Solution SearchController::solve() {
    first_guess();
    const double size = proof_size();
    if (options_.depth) {
        estimate(1);
        return solution();
    }
    if (goal_ == Goal::kOutcome) {
        // A clear lead is quick to prove however much ice is left.
        if (size > kQuickProof) run_for(0.1, [&] { prove(); }, kQuickProof);
        if (finished()) {
            estimate(1, 0);
            return solution();
        }
    }
    if (size > 8 * affordable() && goal_ != Goal::kOutcome) {
        estimate(0.85);
        run_for(1, [&] { root_.tighten_bounds(estimate_.margin, solution().line[0]); });
    } else {
        estimate_for_proof(size);
        run_for(0.85, [&] { prove(); });
        if (!root_.has_margin() && !finished()) estimate(1);
    }
    if (!finished()) run_for(1, [&] { prove(); });
    return solution();
}

Move SearchController::choose() {
    if (options_.skill.careless())
        options_.nodes = std::max<Nodes>(options_.nodes, 4 * state_.moves(tables_.solo.ice).size());
    first_guess();
    const double size = proof_size();
    const bool provable = !options_.depth && !options_.skill.careless() && size < 2 * affordable();
    if (state_.players != 2) {
        if (provable) run_for(0.3, [&] { root_.find_win(); });
        Move move = root_.safe_move();
        if (root_.lower() > 0) return move;
        tables_.proof.paranoid.clear();  // the tree takes its share of the memory
        run_for(1, [&] {
            move = mcts_move(pool_, tables_.solo, state_, options_.depth.value_or(kCells), tables_.capacity / 2,
                             options_.skill);
        });
        return move;
    }
    if (provable) {
        estimate_for_proof(size);
        run_for(0.6, [&] { prove(); });
    }
    if (!root_.has_margin()) estimate(1);
    return solution().line[0];
}

void SearchController::first_guess() {
    estimate_.skill = options_.skill;
    estimate_.margin = state_.margin(player_);
    run_for(1, [&] {
        State contested = state_;
        SoloSolver solo(tables_.solo, pool_.main());
        estimate_.margin = expected_margin(contested, player_, solo);
    });
}

// A good guess shortens the proof, and is the answer if the proof fails.
void SearchController::estimate_for_proof(double size) {
    if (size > kWorthEstimating)
        estimate(0.25, static_cast<Nodes>(std::min(size / kProofsPerEstimate, kLongestFirstEstimate)));
}

double SearchController::affordable() const {
    return std::min(static_cast<double>(options_.nodes), options_.seconds * kNodesPerSecond * options_.threads);
}

// Runs `work` until it ends, or the call has used `share` of its limits or `at_most` nodes.
template <class Work>
void SearchController::run_for(double share, Work work, Nodes at_most) {
    NodeCounter& counter = pool_.main().counter;
    counter.flush();
    const auto nodes = static_cast<Nodes>(static_cast<double>(options_.nodes) * share);

    limits_.allow(options_.seconds * share, std::min(nodes, at_most));
    try {
        work();
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): what was found so far stands
    }
    counter.flush();
}

void SearchController::estimate(double share, Nodes enough) {
    run_for(share, [&] {
        deepen(pool_, tables_.play, state_, player_, options_.depth.value_or(2 * kCells), enough, estimate_,
               [this] { report(); });
    });
}

void SearchController::prove() {
    if (goal_ == Goal::kOutcome) return root_.find_outcome(estimate_.margin);
    root_.find_margin(estimate_.margin);
    if (goal_ == Goal::kLine) proven_line_ = root_.best_line();
}

bool SearchController::finished() const {
    return goal_ == Goal::kOutcome ? root_.has_outcome() : !proven_line_.empty();
}

// A rough count of the nodes that a proof will take.
double SearchController::proof_size() const {
    const Reaches reaches = reaches_of(state_);
    const Bitboard contested = state_.placing() ? state_.free : contested_in(reaches);
    const double growth = state_.players == 2 && !state_.placing() ? 1.5 : 1.9;
    const double size = 10.0 * count(reached_by_any(reaches));
    double tree = 2;
    for (int floe = 0; floe < count(contested); ++floe) tree *= growth;
    return size + tree;
}

Solution SearchController::solution() {
    Solution found{
        .line = proven_line_, .exact = !proven_line_.empty(), .lower = root_.lower(), .upper = root_.upper()};
    found.depth = estimate_.depth;
    found.nodes = limits_.nodes();
    const Value whole_fish = fish_in(estimate_.margin) * kFish;
    found.margin = std::clamp(whole_fish, found.lower, found.upper);
    if (found.exact) return found;
    // An estimate never overrules a move that is proven best, or proven not to lose.
    const bool proven = root_.needs_safe_move();
    found.line = estimate_.line;
    if (found.line.empty() || (proven && found.line[0] != root_.safe_move())) found.line = {root_.safe_move()};
    return found;
}

void SearchController::poll() {
    if (listener_.poll) listener_.poll();
    if (limits_.seconds() >= reported_at_ + kReportSeconds) report();
}

void SearchController::report() {
    if (!listener_.progress) return;
    listener_.progress(solution());
    reported_at_ = limits_.seconds();
}

}  // namespace fishcore
