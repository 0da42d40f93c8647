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
constexpr int kHeadFrom = 21 * kLogUnit / 4;    // and of about 200
constexpr int kRankPerEffort = 4;
constexpr int kMostLag = 6 * kLogUnit;         // in the large network's ranks, of which half still counts after that
constexpr int kLater = ScoredMoves::kTop / 4;  // puts a slide behind all that the head has seen

// How many slides are worth a pass of their own, if the favourite has this cost.
int looks_for(int cost) {
    const int steps = std::clamp(cost - 15 * kLogUnit / 4, 0, 6 * kLogUnit);  // twice as many for each factor of e
    return 1 + ((kLogUnit + steps % kLogUnit) << steps / kLogUnit) / kLogUnit;
}

int bonus_of(const Children& children, int i, Move killer) { return children.follows(i, killer) ? kKillerBonus : 0; }

using AllFeatures = std::array<OrderingFeatures, (kMaxMoves + kLanes - 1) / kLanes>;
using Predictions = std::array<Prediction, kMaxMoves>;

// One pass of a graph network serves all the slides.
void correct_by_policy(const Children& children, const Candidates& open, const Probe& probe, const Ice& ice,
                       const AllFeatures& features, Predictions& predictions) {
    const ProofNetworks& networks = proof_networks();
    const Node& node = children.parent;
    const GraphNetwork<2>::Pass pass(networks.policy, node.state(), ice, {node.ours, node.theirs});
    const Moves all(node.mover, node.free());
    std::array<int, kMaxMoves> logits;
    pass.write_logits(all, logits.data());
    const int top = *std::max_element(logits.begin(), logits.begin() + all.size());
    alignas(64) Activations<kLargeInputs> inputs;
    std::int16_t* lags = write_probe_inputs(
        pass.to_come()[0], probe,
        std::copy_n(pass.summary() + GraphWeights<2>::kSeen, GraphWeights<2>::kHidden, &inputs[kOrderingFeatures]));
    int place = 0;
    for (const int i : open) {
        while (all[place] != children.move(i)) ++place;
        const int lag = top - logits[place];
        for (int k = 0; k < kOrderingFeatures; ++k)
            inputs[k] = static_cast<std::int16_t>(features[i / kLanes].at(i % kLanes, k) << kActivationBits);
        for (std::size_t k = 0; k < kMostLags.size(); ++k)
            lags[k] = static_cast<std::int16_t>(std::min(lag, kMostLags[k] * kLogUnit) / (kLogUnit >> kActivationBits));
        const Prediction change = networks.large.predict<kActivationBits>(inputs.data());
        predictions[i].rank += change.rank - lag;
        predictions[i].cut_logit += change.cut_logit;
        predictions[i].cost += change.cost;
    }
}

// The head looks at the slides in their order so far, for as long as the best that it has seen is dear.
void reorder_by_head(const Children& children, const Probe& probe, SoloSolver& solo, Move killer,
                     const Predictions& predictions, int best_rank, MovePicker& picker) {
    ScoredMoves waiting = std::exchange(picker.moves, {});
    int least_effort = ScoredMoves::kTop;
    for (int looks = 1, looked = 0; !waiting.empty(); ++looked) {
        const int i = waiting.take_best();
        if (looked >= looks) {
            picker.moves.add(i, predictions[i].rank - kLater);
            continue;
        }
        const Probe next = probe.after(children.gain(i, solo.ice()));
        const ProbeForecast reply = forecast_probe(children.node(i), children.live[i], next, solo);
        if (reply.effort < least_effort) {
            least_effort = reply.effort;
            looks = looks_for(reply.yes_logit > 0 ? reply.yes_cost
                                                  : std::min(reply.effort, std::max(reply.yes_cost, reply.no_cost)));
        }
        picker.cut_logits[i] = -reply.yes_logit;
        picker.efforts[i] = reply.effort + softplus(reply.yes_logit) * 5 / 4;
        const int lag = std::min(best_rank - predictions[i].rank, kMostLag);
        picker.moves.add(i, bonus_of(children, i, killer) - kRankPerEffort * reply.effort - lag / 2);
    }
}

}  // namespace

MovePicker::MovePicker(const Children& children, const Candidates& open, const Probe& probe, SoloSolver& solo,
                       Move killer, bool large_proof) {
    const Ice& ice = solo.ice();
    const int contested = count(children.parent.contested());
    predicted = open.size > 1 && contested >= (probe.cut_logit < -kLogUnit ? kTrainedAnywayFrom : kTrainedFrom);
    if (!predicted) {
        for (const int i : open) {
            cut_logits[i] = probe.cut_logit;
            moves.add(i, children.gain(i, ice) + ice.worth(children.ours[i]) - ice.worth(children.theirs[i]));
        }
        return;
    }
    AllFeatures features;
    Predictions predictions;
    const auto& small = proof_networks().small;
    for (int described = -1; const int i : open) {
        if (std::exchange(described, i / kLanes) != i / kLanes)
            extract_ordering_features(children, described * kLanes, probe, ice, features[described]);
        predictions[i] = small.predict<0, OrderingFeatures::kStride>(features[i / kLanes].of(i % kLanes));
        predictions[i].rank += bonus_of(children, i, killer);
    }
    const auto favourite = [&] {
        return predictions[*std::ranges::max_element(open, {}, [&](int i) { return predictions[i].rank; })];
    };
    Prediction best = favourite();
    cost = best.cost;
    // The order matters less where all of the defender's slides will have to be refuted.
    const int indifference = probe.game > kReal && best.cut_logit < 0 ? 3 * kLogUnit / 2 : 0;
    if (best.cost >= kPolicyFrom + indifference) {
        correct_by_policy(children, open, probe, ice, features, predictions);
        best = favourite();
    }
    for (const int i : open) {
        cut_logits[i] = predictions[i].cut_logit;
        efforts[i] = predictions[i].cost + softplus(-cut_logits[i]) * 5 / 2;  // a doubtful slide seldom comes alone
        moves.add(i, predictions[i].rank);
    }
    asked_head = large_proof && best.cost >= kHeadFrom + indifference;
    if (asked_head) reorder_by_head(children, probe, solo, killer, predictions, best.rank, *this);
}

}  // namespace fishcore
