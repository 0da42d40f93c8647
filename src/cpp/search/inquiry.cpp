#include "search/inquiry.h"

#include "search/evaluation.h"
#include "search/selfish.h"

namespace fishcore {
namespace {

constexpr double kNodesPerSecond = 2e6;      // roughly; it only steers how the time is divided
constexpr double kWorthEstimating = 3000;    // nodes of proof
constexpr double kProofsPerEstimate = 5000;  // likewise: a better guess saves little
constexpr Nodes kQuickProof = 20'000;
constexpr double kTellSeconds = 0.07;
constexpr double kLongestFirstEstimate = 1e7;

}  // namespace

Inquiry::Inquiry(Tables& tables, const State& state, int player, const Limits& limits, Goal goal,
                 const Listener& listener)
    : tables_(tables),
      state_(state),
      player_(player),
      limits_(limits),
      goal_(goal),
      listener_(listener),
      budget_([this] { poll(); }),
      crew_(tables, budget_, limits.threads),
      proof_(crew_, state, player, [this] { tell(); }) {}

Solution Inquiry::solve() {
    first_guess();
    const double size = proof_size();
    if (limits_.depth) {
        estimate(1);
        return solution();
    }
    if (goal_ == Goal::kOutcome) {
        // A clear lead is quick to prove however much ice is left.
        if (size > kQuickProof) spend(0.1, [&] { prove(); }, kQuickProof);
        if (finished()) {
            estimate(1, 0);
            return solution();
        }
    }
    if (size > 8 * affordable() && goal_ != Goal::kOutcome) {
        estimate(0.85);
        spend(1, [&] { proof_.narrow(estimate_.margin, solution().line[0]); });
    } else {
        estimate_for_proof(size);
        spend(0.85, [&] { prove(); });
        if (!proof_.has_margin() && !finished()) estimate(1);
    }
    if (!finished()) spend(1, [&] { prove(); });
    return solution();
}

Move Inquiry::choose() {
    if (limits_.blur.careless()) limits_.nodes = std::max<Nodes>(limits_.nodes, 4 * state_.moves(tables_.ice).size());
    first_guess();
    const double size = proof_size();
    const bool provable = !limits_.depth && !limits_.blur.careless() && size < 2 * affordable();
    if (state_.players != 2) {
        if (provable) spend(0.3, [&] { proof_.find_win(); });
        Move move = proof_.safe_move();
        if (proof_.lower() > 0) return move;
        tables_.crowds.clear();  // the tree takes its share of the memory
        spend(1, [&] {
            move = selfish_move(crew_, state_, limits_.depth.value_or(kCells), tables_.capacity / 2, limits_.blur);
        });
        return move;
    }
    if (provable) {
        estimate_for_proof(size);
        spend(0.6, [&] { prove(); });
    }
    if (!proof_.has_margin()) estimate(1);
    return solution().line[0];
}

void Inquiry::first_guess() {
    estimate_.blur = limits_.blur;
    estimate_.margin = state_.margin(player_);
    spend(1, [&] {
        State contested = state_;
        estimate_.margin = expected_margin(contested, player_, crew_.lead());
    });
}

// A good guess shortens the proof, and is the answer if the proof fails.
void Inquiry::estimate_for_proof(double size) {
    if (size > kWorthEstimating)
        estimate(0.25, static_cast<Nodes>(std::min(size / kProofsPerEstimate, kLongestFirstEstimate)));
}

double Inquiry::affordable() const {
    return std::min(static_cast<double>(limits_.nodes), limits_.seconds * kNodesPerSecond * limits_.threads);
}

// Runs `work` until it ends, or the call has used `share` of its limits or `at_most` nodes.
template <class Work>
void Inquiry::spend(double share, Work work, Nodes at_most) {
    Meter& meter = crew_.lead().meter;
    meter.flush();
    const auto nodes = static_cast<Nodes>(static_cast<double>(limits_.nodes) * share);

    budget_.allow(limits_.seconds * share, std::min(nodes, at_most));
    try {
        work();
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): what was found so far stands
    }
    meter.flush();
}

void Inquiry::estimate(double share, Nodes enough) {
    spend(share, [&] {
        deepen(crew_, state_, player_, limits_.depth.value_or(2 * kCells), enough, estimate_, [this] { tell(); });
    });
}

void Inquiry::prove() {
    if (goal_ == Goal::kOutcome) return proof_.find_outcome(estimate_.margin);
    proof_.find_margin(estimate_.margin);
    if (goal_ == Goal::kLine) proven_line_ = proof_.best_line();
}

bool Inquiry::finished() const { return goal_ == Goal::kOutcome ? proof_.has_outcome() : !proven_line_.empty(); }

// A rough count of the nodes that a proof will take.
double Inquiry::proof_size() const {
    const Reaches reaches = reaches_of(state_);
    const Cells contested = state_.placing() ? state_.free : contested_in(reaches);
    const double growth = state_.players == 2 && !state_.placing() ? 1.5 : 1.9;
    const double size = 10.0 * count(reached_by_any(reaches));
    double tree = 2;
    for (int floe = 0; floe < count(contested); ++floe) tree *= growth;
    return size + tree;
}

Solution Inquiry::solution() {
    Solution found{
        .line = proven_line_, .exact = !proven_line_.empty(), .lower = proof_.lower(), .upper = proof_.upper()};
    found.depth = estimate_.depth;
    found.nodes = budget_.nodes();
    const Value whole_fish = fish_in(estimate_.margin) * kFish;
    found.margin = std::clamp(whole_fish, found.lower, found.upper);
    if (found.exact) return found;
    // An estimate never overrules a move that is proven best, or proven not to lose.
    const bool proven = proof_.needs_safe_move();
    found.line = estimate_.line;
    if (found.line.empty() || (proven && found.line[0] != proof_.safe_move())) found.line = {proof_.safe_move()};
    return found;
}

void Inquiry::poll() {
    if (listener_.poll) listener_.poll();
    if (budget_.seconds() >= told_at_ + kTellSeconds) tell();
}

void Inquiry::tell() {
    if (!listener_.progress) return;
    listener_.progress(solution());
    told_at_ = budget_.seconds();
}

}  // namespace fishcore
