#include "search/inquiry.h"

#include "search/evaluation.h"

namespace fishcore {
namespace {

constexpr double kNodesPerSecond = 4e6;  // roughly; it only steers how the time is divided
constexpr double kTellSeconds = 0.07;
constexpr Nodes kLongestFirstEstimate = 20'000'000;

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

Solution Inquiry::run() {
    estimate_.margin = margin_in(expected_scores(state_, crew_.lead()), state_.players, player_);
    if (limits_.depth) {
        estimate(1, kEndlessNodes);
        return solution();
    }
    const double size = proof_size();
    const double affordable =
        std::min(static_cast<double>(limits_.nodes), limits_.seconds * kNodesPerSecond * limits_.threads);
    if (size > affordable * (goal_ == Goal::kMove ? 2 : 30)) {
        estimate(goal_ == Goal::kMove ? 1 : 0.85, kEndlessNodes);
        if (goal_ != Goal::kMove) spend(1, kEndlessNodes, [&] { proof_.narrow(estimate_.margin); });
    } else {
        // A good guess shortens the proof, and is the answer if the proof fails.
        if (size > 2000) estimate(0.25, std::min(static_cast<Nodes>(size / 100), kLongestFirstEstimate));
        spend(goal_ == Goal::kMove ? 0.6 : 0.85, kEndlessNodes, [&] { prove(); });
        if (!proof_.has_margin() && !finished()) estimate(1, kEndlessNodes);
    }
    if (!finished()) spend(1, kEndlessNodes, [&] { prove(); });
    return solution();
}

// Runs `work` until it ends, `share` of the whole call's limits is used, or it has had `at_most` nodes.
template <class Work>
void Inquiry::spend(double share, Nodes at_most, Work work) {
    Meter& meter = crew_.lead().meter;
    meter.flush();
    const auto nodes = static_cast<Nodes>(static_cast<double>(limits_.nodes) * share);

    budget_.allow(limits_.seconds * share, std::min(nodes, budget_.nodes() + at_most));
    try {
        work();
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): what was found so far stands
    }
    meter.flush();
}

void Inquiry::estimate(double share, Nodes at_most) {
    spend(share, at_most,
          [&] { deepen(crew_, state_, player_, limits_.depth.value_or(kCells), estimate_, [this] { tell(); }); });
}

void Inquiry::prove() {
    if (!estimate_.line.empty()) proof_.prefer(estimate_.line[0]);
    if (goal_ == Goal::kOutcome) return proof_.find_outcome(estimate_.margin);
    proof_.find_margin(estimate_.margin);
    if (goal_ == Goal::kLine) proven_line_ = proof_.best_line();
}

bool Inquiry::finished() const {
    if (goal_ == Goal::kOutcome) return proof_.has_outcome();
    return goal_ == Goal::kMove ? proof_.has_margin() : !proven_line_.empty();
}

// A rough count of the nodes that a proof will take.
double Inquiry::proof_size() const {
    Cells seen = 0;
    Cells contested = state_.placing() ? state_.free : 0;
    for (const Cells penguins : state_.penguins) {
        const Cells floes = reach(penguins, state_.free);
        contested |= seen & floes;
        seen |= floes;
    }
    const double growth = state_.players == 2 && !state_.placing() ? 1.5 : 1.9;
    double size = 100.0 * count(seen);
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
    const bool proven = proof_.has_margin() || proof_.mover_cannot_lose();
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
