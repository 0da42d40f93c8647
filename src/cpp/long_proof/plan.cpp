#include "long_proof/plan.h"

#include <cmath>
#include <utility>

#include "play/networks.h"
#include "solve/proof_cost.h"

namespace fishcore {
namespace {

constexpr float kLeastNeed = 0.01F;
constexpr float kSure = 4;                  // no guess is trusted beyond this logarithm of the odds
constexpr float kLeastDoubt = 0.1F;         // that the prover's best move fails
constexpr double kLoyalty = 2;              // for a move that has been begun, since the tables hold work on it
constexpr Value kNearlyEnough = 2 * kFish;  // a move that answered a question this close usually does again
constexpr int kTrustedDepth = 8;            // from which an estimate says more about a move than its place does
constexpr double kLongestEstimate = 4e6;    // nodes

// About what an estimate takes to reach its depth.
double estimate_nodes(const ProofNode& node) {
    return std::max(60 * std::pow(1.55, node.facts.depth), static_cast<double>(node.estimated));
}

// The logarithm of the odds for yes.
float logit_of(const ProofNode& node, Question question) {
    const bool likely_yes = node.bounds.likely_lower >= question.beta;
    if (likely_yes != (node.bounds.likely_upper < question.beta)) return likely_yes ? kSure : -kSure;
    const auto lead = static_cast<float>(node.facts.estimate - question.beta);
    return std::clamp(lead / play_networks().chance[0].of(node.state(), node.facts.depth), -kSure, kSure);
}

Question after(const ProofNode::Edge& edge, Question question) { return {question.beta - edge.gain, question.game}; }

}  // namespace

double predicted_leaf_nodes(const ProofNode& node, Question question) {
    return predicted_probe_nodes(node.state(), node.facts.estimate - question.beta);
}

Plan::Plan(ProofTree& tree, const Attempt& attempt) : tree_(tree), attempt_(attempt) {
    predicted_nodes_ = assess(*attempt.node, attempt.question).work;
    list(*attempt.node, attempt.question, 1, -1);
}

bool Plan::is_open(ProofNode& node, std::optional<Question> question) const {
    if (question) return question->game == attempt_.question.game && outlooks_.contains({&node, question->beta});
    return outlooks_.lower_bound({&node, -kInfinite}) != outlooks_.upper_bound({&node, kInfinite});
}

Plan::Outlook& Plan::assess(ProofNode& node, Question question) {
    const auto [found, fresh] = outlooks_.try_emplace({&node, question.beta});
    Outlook& outlook = found->second;
    if (!fresh) return outlook;
    const float logit = logit_of(node, question);
    outlook.chance = 1 / (1 + std::exp(attempt_.expected ? -logit : logit));
    outlook.work = outlook.as_leaf = predicted_leaf_nodes(node, question);
    if (node.facts.split) assess_moves(node, question, outlook);
    return outlook;
}

void Plan::assess_moves(ProofNode& node, Question question, Outlook& outlook) {
    const auto for_mover = [&](float chance) { return proves(node) ? chance : 1 - chance; };
    tree_.order(node, question);
    float best_chance = 0;
    for (const ProofNode::Edge& edge : node.edges) {
        const Question next = after(edge, question);
        const Bounds& bounds = edge.child->bounds;
        if (bounds.answers(next)) continue;
        const Outlook& below = assess(*edge.child, next);
        const Value short_by = node.maximizes() ? next.beta - bounds.likely_lower : bounds.likely_upper + 1 - next.beta;
        // The solver's order already weighs a move's chance against its cost. What has been learnt since corrects it.
        const double place = short_by <= kNearlyEnough ? 0.5 : 1 + edge.place;
        const double loyalty = edge.child->facts.split ? kLoyalty : 1;
        const double overrun = std::sqrt(std::max(below.work / below.as_leaf, 1.0));
        double ease = 1 / (place * place);
        if (proves(node) && edge.child->facts.depth >= kTrustedDepth) {
            const Value lead = (node.maximizes() ? 1 : -1) * (edge.child->facts.estimate - next.beta);
            ease = std::exp(std::clamp(1.0 * lead / kFish, -6.0, 6.0) / 5) / std::pow(place, 0.7);
        }
        outlook.options.push_back({&edge, for_mover(below.chance) * loyalty * ease / overrun});
        best_chance = std::max(best_chance, for_mover(below.chance));
    }
    std::ranges::stable_sort(outlook.options, std::ranges::greater{}, &Option::merit);
    const float chance = std::min(for_mover(outlook.chance), best_chance);
    outlook.chance = for_mover(chance);

    // A move is needed if those before it fail. The prover's are expected not to, and all of the other side's are.
    const float floor = proves(node) ? 0 : 1 - chance / 2;
    const float fading = proves(node) ? std::max((1 - chance) / 2, kLeastDoubt) : 0.5F;
    float above_floor = 1 - floor;
    outlook.work = 0;
    for (Option& option : outlook.options) {
        option.need = floor + above_floor;
        above_floor *= fading;
        outlook.work += option.need * assess(*option.edge->child, after(*option.edge, question)).work;
    }
}

void Plan::list(ProofNode& node, Question question, float need, int before) {
    Outlook& outlook = assess(node, question);
    if (need < kLeastNeed || std::exchange(outlook.listed, true)) return;
    const int index = static_cast<int>(steps_.size());
    const auto cut_logit = static_cast<int>(logit_of(node, question) * kLogUnit);
    steps_.push_back({&node, question, need, cut_logit, before, before < 0 ? 0 : steps_[before].depth + 1});
    if (proves(node)) list_doubts(outlook, need);
    for (const Option& option : outlook.options)
        list(*option.edge->child, after(*option.edge, question), need * option.need, index);
}

// The estimates deepen step by step, so a poor move drops out early.
void Plan::list_doubts(const Outlook& outlook, float need) {
    if (outlook.options.size() < 2) return;
    const double best = outlook.options.front().merit;
    const double most = need * std::min(std::max(outlook.work, outlook.as_leaf) * kEstimateShare, kLongestEstimate);
    for (const Option& option : outlook.options) {
        const double budget = std::max<double>(3 * estimate_nodes(*option.edge->child), kFirstEstimate);
        if (budget <= most * std::sqrt(option.merit / best))
            doubts_.push_back({option.edge->child, static_cast<Nodes>(budget)});
    }
}

}  // namespace fishcore
