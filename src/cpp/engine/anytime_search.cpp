#include "engine/anytime_search.h"

#include "engine/confidence.h"
#include "solve/proof_cost.h"

namespace fishcore {
namespace {

// While the nodes so far are a small part of a proof's predicted cost, that proof is out of reach, and most of them go
// to the estimate. From then on nearly all go to the proof, and the early ones have added little to its cost.
constexpr double kOutOfReach = 1.0 / 40;
constexpr double kFirstEstimate = 8000;  // nodes more, which do most for the estimate, unless the proof is quick
constexpr std::array<double, 3> kEarlyShares{0.84, 0.1, 0.06};
constexpr std::array<double, 3> kLateShares{0.02, 0.01, 0.97};

constexpr double kQuickProof = 20'000;
constexpr double kFirstRound = 400;
constexpr double kRoundGrowth = 1.5;
constexpr double kLongestPlan = 1e17;
constexpr Nodes kShortestTurn = 200;  // stopping a search and taking it up again costs about fifty nodes
constexpr Nodes kFirstIterationNodes = 2000;

// For a report that comes before the network's opinion: any of the free floes may still change the margin.
Evaluation unevaluated(const State& state, int player, const Ice& ice) {
    const Value open = ice.worth(state.free);
    return {state, state.margin(player), shares_of(state.score, state, static_cast<float>(open)), state.margin(player),
            open};
}

}  // namespace

AnytimeSearch::AnytimeSearch(Tables& tables, const State& state, int player, Skill skill)
    : tables_(tables),
      given_(state),
      state_(state),
      player_(player),
      proof_(state_.skip_stuck(tables.solo.ice) ? std::make_unique<Proof>(state_, tables.solo.ice, player) : nullptr),
      estimate_(tables.play, state_, player, skill) {
    estimate_.start_from(state.margin(player));
}

bool AnytimeSearch::has_reached(const Aim& aim) const {
    if (!proof_ || proof_->has_line()) return true;
    if (aim.estimate_only) return !estimate_.can_deepen();
    if (aim.compared_with) return proof_->lower() >= *aim.compared_with || proof_->upper() < *aim.compared_with;
    return aim.goal == Goal::kOutcome ? proof_->has_outcome() : aim.goal == Goal::kMove && proof_->has_margin();
}

void AnytimeSearch::evaluate_root(SearchController& controller) {
    if (evaluation_) return;
    SoloSolver solo(tables_.solo, controller.pool().main());
    Evaluation found{};
    if (!controller.run_for(kNoNodeLimit, [&] { found = evaluate(state_, player_, tables_.play, solo, true); })) {
        solo.estimate_without_search();
        found = evaluate(state_, player_, tables_.play, solo, true);
    }
    evaluation_ = found;
    estimate_.start_from(found.opposed);
}

void AnytimeSearch::advance(SearchController& controller, const Aim& aim, Nodes nodes) {
    if (std::exchange(planned_one_probe_, aim.is_one_probe()) != aim.is_one_probe()) {  // the plan was for another aim
        planned_ = static_cast<double>(this->nodes());
        round_ends_ = spent_;
    }
    for (const Nodes end = this->nodes() + nodes; this->nodes() < end && !has_reached(aim) && !controller.is_over();) {
        Task task = kEstimate;
        Nodes turn = kNoNodeLimit;
        if (proof_->has_margin() && !aim.estimate_only) {
            task = kProve;
        } else if (!aim.estimate_only) {
            while (task != kProve && spent_[task] >= round_ends_[task]) task = static_cast<Task>(task + 1);
            turn = round_ends_[task] - spent_[task];
            if (turn <= 0) {
                plan_round(aim);
                continue;
            }
        }
        if (run(controller, task, std::min(turn, end - this->nodes()), 1, [&] { work(controller, task, aim); }))
            round_ends_[task] = spent_[task];
    }
}

bool AnytimeSearch::run(SearchController& controller, Task task, Nodes nodes, double share,
                        const std::function<void()>& work) {
    const Nodes before = controller.nodes();
    const bool finished = controller.run_for(nodes, work, share);
    spent_[task] += controller.nodes() - before;
    return finished;
}

void AnytimeSearch::plan_round(const Aim& aim) {
    const bool one_probe = aim.is_one_probe();
    const Value lead = estimate_.margin() - aim.compared_with.value_or(0);
    const double cost = one_probe ? predicted_probe_nodes(state_, lead) : predicted_proof_nodes(state_);
    const double early = kOutOfReach * cost + std::clamp((cost - kQuickProof) / 5, 0.0, kFirstEstimate);
    const auto due = [early](Task task, double total) {
        return static_cast<Nodes>(kEarlyShares[task] * std::min(total, early) +
                                  kLateShares[task] * std::max(total - early, 0.0));
    };
    const auto has_earned = [&](Task task, double total) {
        return (task == kEstimate ? estimate_.can_deepen() : !one_probe) &&
               due(task, total) >= round_ends_[task] + kShortestTurn;
    };
    planned_ = std::clamp(planned_ * kRoundGrowth, kFirstRound, kLongestPlan);
    round_ends_ = spent_;
    for (const Task task : {kEstimate, kTighten}) {
        if (has_earned(task, planned_)) round_ends_[task] = due(task, planned_);
    }
    // The proof is not stopped until one of the others has earned a turn.
    while (planned_ < kLongestPlan && !has_earned(kEstimate, planned_ * kRoundGrowth) &&
           !has_earned(kTighten, planned_ * kRoundGrowth))
        planned_ *= kRoundGrowth;
    round_ends_[kProve] = due(kProve, planned_);
}

void AnytimeSearch::work(SearchController& controller, Task task, const Aim& aim) {
    if (task == kEstimate) {
        while (estimate_.can_deepen()) iterate(controller);
        return;
    }
    RootSolver root(controller.pool(), tables_.proof, *proof_, [&controller] { controller.report(); });
    if (task == kTighten)
        return root.tighten_bounds(estimate_.margin(), estimate_.line().empty() ? kNoMove : estimate_.line()[0]);
    // Starting from another margin loses work, so once the proof is under way the estimate has to move far.
    if (!guess_ || spent_[kProve] < spent_[kEstimate] || std::abs(*guess_ - estimate_.margin()) > 2 * kFish)
        guess_ = estimate_.margin();
    if (aim.compared_with) return root.compare_with(*aim.compared_with, *guess_);
    if (aim.goal == Goal::kOutcome) return root.find_outcome(*guess_);
    root.find_margin(*guess_);
    if (aim.goal == Goal::kLine) root.find_line();
}

void AnytimeSearch::deepen_to(SearchController& controller, int depth, const std::function<bool()>& enough) {
    run(controller, kEstimate, kNoNodeLimit, 1, [&] {
        while (proof_ && estimate_.depth() < depth && estimate_.can_deepen() && !(enough && enough()))
            iterate(controller);
    });
}

void AnytimeSearch::iterate(SearchController& controller) {
    if (controller.options().depth) estimate_.allow_graph(0);
    estimate_.iterate(controller.pool());
    controller.report();
}

void AnytimeSearch::prove(SearchController& controller, const Aim& aim, double share, Nodes nodes) {
    run(controller, kProve, nodes, share, [&] { work(controller, kProve, aim); });
}

void AnytimeSearch::conclude(SearchController& controller) {
    if (!proof_ || proof_->has_line() || estimate_.depth() > 0) return;
    controller.run_overtime(kFirstIterationNodes, [&] { estimate_.iterate(controller.pool()); });
}

Solution AnytimeSearch::solution(bool coalition) const {
    Solution found;
    found.lower = proof_ ? proof_->lower() : state_.margin(player_);
    found.upper = proof_ ? proof_->upper() : found.lower;
    found.exact = !proof_ || proof_->has_line();
    found.depth = estimate_.depth();
    const Evaluation root = evaluation_ ? *evaluation_ : unevaluated(state_, player_, tables_.solo.ice);
    set_searched(found, coalition ? estimate_.margin() : root.margin, estimate_.worth_in_plies(), root, player_,
                 tables_.play.networks);
    if (!proof_) return found;
    if (found.exact) {
        found.line = proof_->line();
        return found;
    }
    found.testing = proof_->testing();
    found.settled_moves = found.testing ? proof_->settled_moves() : 0;
    // An estimate never overrules a move that is proven best, or proven not to lose.
    const Move favourite = estimate_.line().empty() ? kNoMove : estimate_.line()[0];
    const Move move = proof_->move(favourite);
    found.line = move == favourite ? estimate_.line() : std::vector{move};
    return found;
}

}  // namespace fishcore
