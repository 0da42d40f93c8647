#include "long_proof/manager.h"

#include <stdexcept>

#include "engine/confidence.h"
#include "engine/engine.h"
#include "solve/next_probe.h"
#include "solve/proof_cost.h"

namespace fishcore {
namespace {

constexpr double kLongestRootEstimate = 2e7;  // nodes
constexpr std::size_t kEvaluationBytes = std::size_t{1} << 20;
constexpr Nodes kFirstBudget = 50'000;
constexpr Nodes kLargestBudget = 50'000'000;
constexpr float kNearlyAsNeeded = 0.6F;
// Where the side that is to win has to choose, a leaf is split this much sooner, as the solver estimates no moves.
constexpr Nodes kSoonerSplit = 12;

// The relaxed game that can prove the expected answer goes first, then the other, and the real game if both fail.
Attempt attempt_at(ProofNode& node, Value beta, bool expected) {
    const Bounds bounds = node.backed_up();
    const bool likely_yes = bounds.likely_lower >= beta;
    const bool likely_no = bounds.likely_upper < beta;
    if (likely_yes && likely_no) return {&node, {beta, kReal}, expected};
    if (likely_yes || likely_no) expected = likely_yes;
    return {&node, {beta, expected ? kTheyAreFavoured : kWeAreFavoured}, expected};
}

// A move that is proven to give its side `value` or better.
const ProofNode::Edge* edge_achieving(const ProofNode& node, Value value) {
    const auto found = std::ranges::find_if(node.edges, [&](const ProofNode::Edge& edge) {
        const Bounds& bounds = edge.child->bounds;
        return node.maximizes() ? edge.gain + bounds.lower >= value : edge.gain + bounds.upper <= value;
    });
    return found == node.edges.end() ? nullptr : &*found;
}

Value guess_at(const ProofNode& node) {
    return std::max(std::min(node.facts.estimate, node.bounds.likely_upper), node.bounds.likely_lower);
}

}  // namespace

ProofManager::ProofManager(const Position& root, bool outcome_only, const ProofTree::Lookup& stored)
    : tree_(root, stored),
      evaluation_(Engine(kEvaluationBytes).evaluate(root.state(), root.ice(), root.state().turn)),
      outcome_only_(outcome_only),
      now_(root.state().margin(0)) {
    // The questions of earlier runs are not stored, but their answers lie near them.
    for (const ProofNode& node : tree_.nodes()) {
        if (node.facts.nodes == 0) continue;
        for (const Value bound : {node.facts.own.likely_lower, node.facts.own.likely_upper}) {
            if (std::abs(bound) < root.ice().worth(node.state().free))
                predicted_nodes_ += predicted_leaf_nodes(node, {bound});
        }
    }
}

void ProofManager::think() {
    if (thought_) return;
    plan_.reset();
    attempt_ = next_attempt();
    if (attempt_) plan_.emplace(tree_, *attempt_);
    thought_ = true;
}

bool ProofManager::is_finished() {
    think();
    return !attempt_;
}

Nodes ProofManager::estimate_due() {
    const ProofNode& root = tree_.root();
    if (root.bounds.lower == root.bounds.upper || root.facts.depth >= count(root.state().free)) return 0;
    const double cost = outcome_only_ ? predicted_leaf_nodes(root, {-now_}) : predicted_proof_nodes(root.state());
    return static_cast<Nodes>(std::min(cost * kEstimateShare, kLongestRootEstimate)) - root.facts.nodes;
}

// A split costs the solver some of its shortcuts, so budgets are generous. They follow what each worker has done in
// this run, so that a run that is killed loses at most a third of its work, however short it was.
Nodes ProofManager::usual_budget() const {
    const double each = nodes_ / static_cast<double>(std::max<std::size_t>(running_.size(), 1));
    return std::clamp(static_cast<Nodes>(each / 2), kFirstBudget, kLargestBudget);
}

std::optional<Attempt> ProofManager::next_attempt() {
    const Bounds& bounds = tree_.root().bounds;
    if (bounds.lower == bounds.upper) return extend_line();
    if (!outcome_only_) return margin_attempt();
    if (now_ + bounds.lower > 0 || now_ + bounds.upper < 0) return std::nullopt;
    return outcome_attempt();
}

Attempt ProofManager::outcome_attempt() {
    ProofNode& root = tree_.root();
    const Bounds& bounds = root.bounds;
    const bool wins =
        now_ + bounds.likely_upper > 0 && (now_ + root.facts.estimate > 0 || now_ + bounds.likely_lower >= 0);
    const bool asks_for_win = now_ + bounds.upper > 0 && (wins || now_ + bounds.lower == 0);
    return attempt_at(root, (asks_for_win ? 1 : 0) - now_, wins);
}

// As RootSolver::find_margin: the likely bounds close in, and are confirmed at the end.
Attempt ProofManager::margin_attempt() {
    ProofNode& root = tree_.root();
    const auto [lower, upper, low, high] = root.bounds;
    if (low >= high) return lower < low ? attempt_at(root, low, true) : attempt_at(root, low + 1, false);
    const auto [beta, expected] = next_probe(low, high, root.facts.estimate, root.position.ice());
    return attempt_at(root, beta, expected);
}

// Best play is part of the tree, so that it is stored and verified like the rest.
std::optional<Attempt> ProofManager::extend_line() {
    line_.clear();
    ProofNode* node = &tree_.root();
    for (Value value = node->bounds.lower; !node->position.is_over();) {
        // Splitting a line that was not asked for would change a finished store.
        if (outcome_only_ && !node->facts.split) return std::nullopt;
        tree_.split(*node);
        const ProofNode::Edge* edge = edge_achieving(*node, value);
        if (edge == nullptr) {
            if (outcome_only_) return std::nullopt;
            const bool maximizes = node->maximizes();
            Attempt attempt = attempt_at(*node, maximizes ? value : value + 1, maximizes);
            if (attempt.expected != maximizes) attempt = {node, {attempt.question.beta, kReal}, maximizes};
            if (node->backed_up().answers(attempt.question))
                throw std::invalid_argument("no move achieves a proven bound");
            return attempt;
        }
        line_.push_back(edge->move);
        value -= edge->gain;
        node = edge->child;
    }
    return std::nullopt;
}

std::vector<ProofManager::Assignment> ProofManager::assign(const std::vector<int>& idle, std::optional<Nodes> budget) {
    std::vector<Assignment> assigned;
    const auto start = [&](ProofNode& node, const Job& job, Nodes nodes = 0) {
        node.running = true;
        assigned.push_back({++jobs_, idle[assigned.size()], &node, job, nodes});
        running_.emplace(jobs_, assigned.back());
    };
    think();
    if (!plan_ || idle.empty()) return assigned;
    const Plan& plan = *plan_;
    const std::vector<Plan::Step>& steps = plan.steps();
    ProofNode& root = tree_.root();
    const Nodes due = estimate_due();
    if (due > 0 && !root.running) start(root, {}, std::min(due, std::max(kFirstEstimate, root.estimated)));
    // Estimates of moves take at most half of a run, or a series of short runs would do nothing else.
    for (const auto [node, nodes] : plan.doubts()) {
        if (assigned.size() == idle.size()) break;
        if (node->running || estimates_begun_ + static_cast<double>(nodes) > nodes_) continue;
        start(*node, {}, nodes);
        estimates_begun_ += static_cast<double>(nodes);
    }
    // The others go by the estimate so far, once there is one.
    for (std::size_t i = assigned.size(); i < idle.size() && (due <= 0 || root.facts.nodes > 0); ++i) {
        std::vector<const ProofNode*>& path = paths_[idle[i]];
        if (idle.size() == 1 && running_.empty()) path.clear();  // a worker that is alone goes strictly best first
        const int chosen = choose_step(steps, path);
        if (chosen < 0) break;
        start(*steps[chosen].node, {steps[chosen].question, steps[chosen].cut_logit});
        path.resize(steps[chosen].depth + 1);
        for (int step = chosen; step >= 0; step = steps[step].before) path[steps[step].depth] = steps[step].node;
    }
    // While workers wait, leaves are split early.
    const Nodes nodes = budget.value_or(assigned.size() < idle.size() ? kFirstBudget : usual_budget());
    for (Assignment& one : assigned) {
        if (!one.job.question) continue;
        one.budget = !budget && plan.proves(*one.node) ? std::max(nodes / kSoonerSplit, kFirstBudget) : nodes;
    }
    return assigned;
}

// Of the free leaves that are about the most needed, the one that shares most of `path`. -1 if there is none.
int ProofManager::choose_step(const std::vector<Plan::Step>& steps, const std::vector<const ProofNode*>& path) const {
    const auto is_free = [](const Plan::Step& step) { return !step.node->facts.split && !step.node->running; };
    float most = 0;
    for (const Plan::Step& step : steps) most = is_free(step) ? std::max(most, step.need) : most;
    std::vector<int> shared(steps.size());
    int chosen = -1;
    for (int i = 0; i < std::ssize(steps); ++i) {
        const Plan::Step& step = steps[i];
        shared[i] = step.before < 0 ? 0 : shared[step.before];
        if (shared[i] == step.depth && step.depth < std::ssize(path) && path[step.depth] == step.node) ++shared[i];
        if (!is_free(step) || step.need < most * kNearlyAsNeeded) continue;
        if (chosen < 0 || std::pair{shared[i], step.need} > std::pair{shared[chosen], steps[chosen].need}) chosen = i;
    }
    return chosen;
}

void ProofManager::finish(int id, const JobResult& result) {
    const auto entry = running_.extract(id);
    if (!entry) throw std::invalid_argument("no such job is running");
    ProofNode& node = *entry.mapped().node;
    const std::optional<Question>& question = entry.mapped().job.question;
    Facts& facts = node.facts;
    node.running = false;
    thought_ = false;
    facts.nodes += result.nodes;
    if (question) {
        nodes_ += static_cast<double>(result.nodes);
    } else {
        node.estimated += result.nodes;
    }
    if (question && result.bound) {
        predicted_nodes_ += predicted_leaf_nodes(node, *question);
        const Value bound = *result.bound;
        const Relaxation game = game_searched(node.state(), *question);
        if (bound >= question->beta) {
            facts.own.likely_lower = std::max(facts.own.likely_lower, bound);
            if (game <= kReal) facts.own.lower = std::max(facts.own.lower, bound);
        } else {
            facts.own.likely_upper = std::min(facts.own.likely_upper, bound);
            if (game >= kReal) facts.own.upper = std::min(facts.own.upper, bound);
        }
    }
    if (result.depth > facts.depth) {
        facts.estimate = result.estimate;
        facts.depth = result.depth;
    }
    if (result.ran_over) tree_.split(node);
    tree_.update(node);
}

std::vector<int> ProofManager::pointless() {
    think();
    std::vector<int> ids;
    for (const auto& [id, running] : running_) {
        const std::optional<Question>& question = running.job.question;
        if (!plan_ || !plan_->is_open(*running.node, question)) ids.push_back(id);
    }
    return ids;
}

// A move that is proven best, or proven not to lose, is never overruled by a guess.
Move ProofManager::likeliest_move() {
    const ProofNode& root = tree_.root();
    const int side = root.maximizes() ? 1 : -1;
    const Value safe = root.maximizes() ? root.bounds.lower : root.bounds.upper;
    const ProofNode::Edge* edge = edge_achieving(root, safe);
    if (edge != nullptr && (side * (now_ + safe) >= 0 || root.bounds.lower == root.bounds.upper)) return edge->move;
    const auto promise = [side](const ProofNode::Edge& one) { return side * (one.gain + guess_at(*one.child)); };
    return std::ranges::max(root.edges, {}, promise).move;
}

WorkSigns ProofManager::work_signs(Nodes searched) {
    think();
    const ProofNode& root = tree_.root();
    return {plan_ ? plan_->predicted_nodes() : 0, predicted_proof_nodes(root.state()), static_cast<double>(searched),
            predicted_nodes_, !outcome_only_ && fish_in(root.bounds.likely_lower) < fish_in(root.bounds.likely_upper)};
}

ProofManager::Status ProofManager::status(Nodes searched) {
    think();
    const ProofNode& root = tree_.root();
    const int side = root.maximizes() ? 1 : -1;
    Status status;
    Solution& found = status.solution;
    found.lower = side * (now_ + (side > 0 ? root.bounds.lower : root.bounds.upper));
    found.upper = side * (now_ + (side > 0 ? root.bounds.upper : root.bounds.lower));
    found.depth = root.facts.depth;
    set_searched(found, side * (now_ + guess_at(root)), found.depth, evaluation_, root.state().turn, play_networks());

    Position end = root.position;
    for (const Move move : line_) end.play(move);
    found.exact = end.is_over();
    found.line = found.exact ? line_ : std::vector{likeliest_move()};
    if (!attempt_ || !plan_) return status;
    if (attempt_->node == &root && found.lower < found.upper) {
        const Question question = attempt_->question;
        found.testing = side > 0 ? now_ + question.beta : 1 - now_ - question.beta;
        for (const ProofNode::Edge& edge : root.edges)
            found.settled_moves += edge.child->bounds.answers({question.beta - edge.gain, question.game}) ? 1 : 0;
    }
    for (const Plan::Step& step : plan_->steps()) status.open_leaves += step.node->facts.split ? 0 : 1;
    status.nodes_left = work_left(work_signs(searched));
    return status;
}

}  // namespace fishcore
