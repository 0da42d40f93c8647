#include "solve/move_picker.h"

#include "solve/ordering_features.h"

namespace fishcore {
namespace {

constexpr int kTrainedFrom = 8;         // contested floes
constexpr int kTrainedAnywayFrom = 10;  // the same where all slides are expected to fail, as some do not
constexpr int kKillerBonus = kLogUnit;
constexpr int kLargeNetworkFrom = 4 * kLogUnit;  // a cost of about fifty nodes

}  // namespace

MovePicker::MovePicker(const Children& children, const Candidates& open, const Probe& probe, Move killer,
                       SoloSolver& solo) {
    const Ice& ice = solo.ice();
    const int contested = count(children.parent.contested());
    if (open.size <= 1 || contested < (probe.cut_logit < -kLogUnit ? kTrainedAnywayFrom : kTrainedFrom)) {
        for (const int i : open) {
            cut_logits[i] = probe.cut_logit;
            moves.add(i, children.gain(i, ice) + ice.worth(children.ours[i]) - ice.worth(children.theirs[i]));
        }
        return;
    }
    const auto bonus = [&](int i) { return children.follows(i, killer) ? kKillerBonus : 0; };
    std::array<OrderingFeatures, (kMaxMoves + kLanes - 1) / kLanes> features;
    std::array<int, kMaxMoves> ranks;
    Prediction best{-ScoredMoves::kTop, 0, 0};
    int described = -1;
    for (const int i : open) {
        if (i / kLanes != described) {
            described = i / kLanes;
            extract_ordering_features(children, described * kLanes, probe, ice, features[described]);
        }
        const Prediction prediction = predict_small(features[described], i % kLanes);
        ranks[i] = prediction.rank + bonus(i);
        cut_logits[i] = prediction.cut_logit;
        if (ranks[i] > best.rank) best = {ranks[i], prediction.cut_logit, prediction.cost};
    }
    // The dearer the favourite, the more of its rivals are shown to the large network. Those go first.
    const int shortlisted_from = best.rank - 2 * (best.cost - kLargeNetworkFrom);
    for (const int i : open) {
        if (ranks[i] < shortlisted_from) {
            moves.add(i, ranks[i] - ScoredMoves::kTop / 2);
            continue;
        }
        alignas(32) LargeInputs inputs;
        extract_large_inputs(children, i, features[i / kLanes], probe.beta, solo, inputs);
        const Prediction prediction = predict_large(inputs);
        cut_logits[i] = prediction.cut_logit;
        moves.add(i, prediction.rank + bonus(i));
    }
}

}  // namespace fishcore
