#include "solve/move_picker.h"

#include <utility>

#include "solve/ordering_features.h"
#include "solve/proof_cost.h"
#include "solve/quick_evaluation.h"

namespace fishcore {
namespace {

// Set together, for the least time on close positions.
constexpr int kTrainedFrom = 6;         // contested floes
constexpr int kTrainedAnywayFrom = 12;  // the same where all slides are expected to fail, as some do not
constexpr int kKillerBonus = 5 * kLogUnit / 4;
constexpr int kPolicyFrom = 4 * kLogUnit;          // a cost of about 55 nodes
constexpr int kDefendersDelay = kLogUnit * 2 / 5;  // added to that

// The ordering networks learn from probes that can be searched slide by slide. They take larger ones for cheap and
// doubtful, so there the size comes from predicted_effort, and the chances from the value network.
constexpr int kLargeFrom = 18;  // contested floes
constexpr int kPolicyFromSize = 17 * kLogUnit / 2;
constexpr int kValuesFromSize = 10 * kLogUnit;
constexpr int kOutsiderFrom = 7 * kLogUnit;  // the lag in rank from which the attacker's slide is not valued

using AllFeatures = std::array<OrderingFeatures, (kMaxMoves + kLanes - 1) / kLanes>;

// Writes kProbeInputs, and gives their end. `to_come` is a network's value of the position.
std::int16_t* write_probe_inputs(Value to_come, const Probe& probe, std::int16_t* next) {
    constexpr int kOne = 1 << kActivationBits;
    const int lead = std::clamp((to_come - probe.beta) / (kFish / kOne), -kActivationCap, kActivationCap);
    const int close = std::clamp(lead, -kOne, kOne);
    const int clear = std::clamp(lead, -4 * kOne, 4 * kOne);
    for (const int input : {lead, std::abs(lead), close, clear, std::abs(close), std::abs(clear),
                            probe.game == kWePass ? kOne : 0, probe.game == kTheyPass ? kOne : 0})
        *next++ = static_cast<std::int16_t>(input);
    return next;
}

// One pass of a graph network serves all the slides. Gives its guess at how far the mover exceeds the probe's margin.
Value correct_by_policy(const Children& children, const Candidates& open, const Probe& probe, const Ice& ice,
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
        const Prediction change = networks.large.predict<kActivationBits>(inputs.data(), probe.attacks());
        predictions[i].rank += change.rank - lag;
        predictions[i].cut_logit += change.cut_logit;
        predictions[i].cost += change.cost;
    }
    return pass.to_come()[0] - probe.beta;
}

// A doubtful slide seldom comes alone.
int effort_for(Prediction prediction) { return prediction.cost + softplus(-prediction.cut_logit) * 12 / 5; }

}  // namespace

MovePicker::MovePicker(const Children& children, const Candidates& open, const Probe& probe, SoloSolver& solo,
                       Move killer) {
    const Ice& ice = solo.ice();
    const int contested = count(children.parent.contested());
    predicted = open.size > 1 && contested >= (probe.cut_logit < -2 * kLogUnit ? kTrainedAnywayFrom : kTrainedFrom);
    if (!predicted) {
        for (const int i : open) {
            cut_logits[i] = probe.cut_logit;
            moves.add(i, children.gain(i, ice) + ice.worth(children.ours[i]) - ice.worth(children.theirs[i]));
        }
        return;
    }
    const bool attacks = probe.attacks();
    AllFeatures features;
    Predictions predictions;
    const auto& small = proof_networks().small;
    for (int described = -1; const int i : open) {
        if (std::exchange(described, i / kLanes) != i / kLanes)
            extract_ordering_features(children, described * kLanes, probe, ice, features[described]);
        predictions[i] = small.predict<0, OrderingFeatures::kStride>(features[i / kLanes].of(i % kLanes), attacks);
        predictions[i].rank += children.follows(i, killer) ? kKillerBonus : 0;
    }
    cost = predictions[*std::ranges::max_element(open, {}, [&](int i) { return predictions[i].rank; })].cost;
    const int size = contested >= kLargeFrom ? predicted_effort(children.parent.state()) : 0;
    if (cost >= kPolicyFrom + (attacks ? 0 : kDefendersDelay) ||
        size - std::abs(probe.cut_logit) / 2 >= kPolicyFromSize) {
        const Value lead = correct_by_policy(children, open, probe, ice, features, predictions);
        const int rest = size - std::max(attacks ? lead : -lead, 0) * (kLogUnit * 4 / 9) / kFish;
        valued = rest >= kValuesFromSize + (attacks ? 0 : 2 * kDefendersDelay);
        if (valued) {
            order_by_values(children, open, probe, solo, predictions, rest);
            return;
        }
    }
    for (const int i : open) {
        cut_logits[i] = predictions[i].cut_logit;
        efforts[i] = effort_for(predictions[i]);
        moves.add(i, predictions[i].rank);
    }
}

// The rank still says which of the slides that succeed is the cheapest.
void MovePicker::order_by_values(const Children& children, const Candidates& open, const Probe& probe, SoloSolver& solo,
                                 const Predictions& predictions, int size) {
    const bool attacks = probe.attacks();
    int top = -kEndless;
    for (const int i : open) top = std::max(top, predictions[i].rank);
    for (const int i : open) {
        const int lag = top - predictions[i].rank;
        int logit = -3 * kLogUnit;
        if (!attacks || lag < kOutsiderFrom) {
            const Value margin = children.gain(i, solo.ice()) - margin_by_value_network(children.node(i).state(), solo);
            logit =
                std::clamp((margin - probe.beta - kFish / 2) * (kLogUnit * 7 / 8) / kFish, -6 * kLogUnit, 6 * kLogUnit);
        }
        cut_logits[i] = attacks ? logit * 5 / 3 : logit;
        efforts[i] =
            (2 * (size + lag) + effort_for(predictions[i]) + kLogUnit) / 3 + softplus(-logit) * 3 / 2 - logit / 8;
        moves.add(i, attacks ? -efforts[i] : logit - lag / 5);
    }
}

}  // namespace fishcore
