#include "solve/move_picker.h"

#include <utility>

#include "solve/ordering_features.h"
#include "solve/proof_head.h"

namespace fishcore {
namespace {

constexpr int kTrainedFrom = 6;         // contested floes
constexpr int kTrainedAnywayFrom = 12;  // the same where all slides are expected to fail, as some do not
constexpr int kKillerBonus = kLogUnit;
constexpr int kPolicyFrom = 17 * kLogUnit / 4;  // a cost of about 70 nodes
constexpr int kHeadFrom = 6 * kLogUnit;         // and of about 400
constexpr int kRankPerEffort = 4;
constexpr int kMostLag = 6 * kLogUnit;         // in the large network's ranks, of which half still counts after that
constexpr int kLater = ScoredMoves::kTop / 4;  // puts a slide behind all that the head has seen

// How many slides are worth a pass of their own, if the favourite has this cost.
int looks_for(int cost) {
    const int steps = std::clamp(cost - kPolicyFrom, 0, 6 * kLogUnit);  // twice as many for each factor of e
    return 1 + ((kLogUnit + steps % kLogUnit) << steps / kLogUnit) / kLogUnit;
}

int bonus_of(const Children& children, int i, Move killer) { return children.follows(i, killer) ? kKillerBonus : 0; }

}  // namespace

MovePicker::MovePicker(const Children& children, const Candidates& open, const Probe& probe, SoloSolver& solo,
                       Move killer, bool large_proof)
    : children_(children), probe_(probe), solo_(solo) {
    const Ice& ice = solo_.ice();
    const int contested = count(children_.parent.contested());
    predicted = open.size > 1 && contested >= (probe_.cut_logit < -kLogUnit ? kTrainedAnywayFrom : kTrainedFrom);
    if (!predicted) {
        for (const int i : open) {
            cut_logits[i] = probe_.cut_logit;
            moves.add(i, children_.gain(i, ice) + ice.worth(children_.ours[i]) - ice.worth(children_.theirs[i]));
        }
        return;
    }
    const auto& small = proof_networks().small;
    for (int described = -1; const int i : open) {
        if (std::exchange(described, i / kLanes) != i / kLanes)
            extract_ordering_features(children_, described * kLanes, probe_, ice, features_[described]);
        predictions_[i] = small.predict<0, OrderingFeatures::kStride>(features_[i / kLanes].of(i % kLanes));
        predictions_[i].rank += bonus_of(children_, i, killer);
    }
    const auto favourite = [&] {
        return predictions_[*std::ranges::max_element(open, {}, [this](int i) { return predictions_[i].rank; })];
    };
    Prediction best = favourite();
    cost = best.cost;
    // The order matters less where all of the defender's slides will have to be refuted.
    const int indifference = probe_.game > kReal && best.cut_logit < 0 ? 3 * kLogUnit : 0;
    if (best.cost >= kPolicyFrom + indifference) {
        correct_by_policy(open);
        best = favourite();
    }
    for (const int i : open) {
        cut_logits[i] = predictions_[i].cut_logit;
        efforts[i] = predictions_[i].cost + softplus(-cut_logits[i]) * 5 / 2;  // a doubtful slide seldom comes alone
        moves.add(i, predictions_[i].rank);
    }
    asked_head = large_proof && best.cost >= kHeadFrom + indifference;
    if (asked_head) reorder_by_head(killer, best.rank);
}

// One pass of a graph network serves all the slides.
void MovePicker::correct_by_policy(const Candidates& open) {
    const ProofNetworks& networks = proof_networks();
    const Node& node = children_.parent;
    const GraphNetwork<2>::Pass pass(networks.policy, node.state(), solo_.ice(), {node.ours, node.theirs});
    const Moves all(node.mover, node.free());
    std::array<int, kMaxMoves> logits;
    pass.write_logits(all, logits.data());
    const int top = *std::max_element(logits.begin(), logits.begin() + all.size());
    alignas(64) Activations<kLargeInputs> inputs;
    std::int16_t* lags = write_probe_inputs(
        pass.to_come()[0], probe_,
        std::copy_n(pass.summary() + GraphWeights<2>::kSeen, GraphWeights<2>::kHidden, &inputs[kOrderingFeatures]));
    int place = 0;
    for (const int i : open) {
        while (all[place] != children_.move(i)) ++place;
        const int lag = top - logits[place];
        for (int k = 0; k < kOrderingFeatures; ++k)
            inputs[k] = static_cast<std::int16_t>(features_[i / kLanes].at(i % kLanes, k) << kActivationBits);
        for (std::size_t k = 0; k < kMostLags.size(); ++k)
            lags[k] = static_cast<std::int16_t>(std::min(lag, kMostLags[k] * kLogUnit) / (kLogUnit >> kActivationBits));
        const Prediction change = networks.large.predict<kActivationBits>(inputs.data());
        predictions_[i].rank += change.rank - lag;
        predictions_[i].cut_logit += change.cut_logit;
        predictions_[i].cost += change.cost;
    }
}

// The head looks at the slides in their order so far, for as long as the best that it has seen is dear.
void MovePicker::reorder_by_head(Move killer, int best_rank) {
    ScoredMoves waiting = std::exchange(moves, {});
    int least_effort = ScoredMoves::kTop;
    for (int looks = 1, looked = 0; !waiting.empty(); ++looked) {
        const int i = waiting.take_best();
        if (looked >= looks) {
            moves.add(i, predictions_[i].rank - kLater);
            continue;
        }
        const Probe next = probe_.after(children_.gain(i, solo_.ice()));
        const ProbeForecast reply = forecast_probe(children_.node(i), children_.live[i], next, solo_);
        if (reply.effort < least_effort) {
            least_effort = reply.effort;
            looks = looks_for(reply.yes_logit > 0 ? reply.yes_cost
                                                  : std::min(reply.effort, std::max(reply.yes_cost, reply.no_cost)));
        }
        cut_logits[i] = -reply.yes_logit;
        efforts[i] = reply.effort + softplus(reply.yes_logit) * 3 / 4;
        const int lag = std::min(best_rank - predictions_[i].rank, kMostLag);
        moves.add(i, bonus_of(children_, i, killer) - kRankPerEffort * reply.effort - lag / 2);
    }
}

}  // namespace fishcore
