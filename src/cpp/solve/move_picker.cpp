#include "solve/move_picker.h"

#include <utility>

#include "solve/networks.h"
#include "solve/ordering_features.h"

namespace fishcore {
namespace {

constexpr int kTrainedFrom = 8;         // contested floes
constexpr int kTrainedAnywayFrom = 10;  // the same where all slides are expected to fail, as some do not
constexpr int kKillerBonus = kLogUnit;
constexpr int kLargeNetworkFrom = 4 * kLogUnit;       // a cost of about fifty nodes
constexpr int kGraphNetworkFrom = 11 * kLogUnit / 2;  // and of about 250
constexpr int kRankPerEffort = 4;
constexpr int kMostLag = 6 * kLogUnit;  // in the large network's ranks, of which two fifths still count after that
constexpr int kLater = ScoredMoves::kTop / 4;  // puts a slide behind all that a larger network has seen

// How many slides are worth a pass of the graph network, if the favourite has this cost.
int looks_for(int cost) {
    const int steps = std::clamp(cost - kLargeNetworkFrom, 0, 6 * kLogUnit);  // twice as many for each factor of e
    return 1 + ((kLogUnit + steps % kLogUnit) << steps / kLogUnit) / kLogUnit;
}

}  // namespace

MovePicker::MovePicker(const Children& children, const Candidates& open, const Probe& probe, Move killer,
                       SoloSolver& solo, bool large_proof) {
    const Ice& ice = solo.ice();
    const int contested = count(children.parent.contested());
    if (open.size <= 1 || contested < (probe.cut_logit < -kLogUnit ? kTrainedAnywayFrom : kTrainedFrom)) {
        for (const int i : open) {
            cut_logits[i] = probe.cut_logit;
            moves.add(i, children.gain(i, ice) + ice.worth(children.ours[i]) - ice.worth(children.theirs[i]));
        }
        return;
    }
    const ProofNetworks& networks = proof_networks();
    const auto bonus = [&](int i) { return children.follows(i, killer) ? kKillerBonus : 0; };
    std::array<OrderingFeatures, (kMaxMoves + kLanes - 1) / kLanes> features;
    std::array<int, kMaxMoves> ranks;
    Prediction best{-ScoredMoves::kTop, 0, 0};
    const auto note = [&](int i, const Prediction& prediction) {
        ranks[i] = prediction.rank + bonus(i);
        cut_logits[i] = prediction.cut_logit;
        if (ranks[i] > best.rank) best = {ranks[i], prediction.cut_logit, prediction.cost};
    };
    int described = -1;
    for (const int i : open) {
        if (i / kLanes != described) {
            described = i / kLanes;
            extract_ordering_features(children, described * kLanes, probe, ice, features[described]);
        }
        note(i, networks.small.predict<0, OrderingFeatures::kStride>(features[described].of(i % kLanes)));
    }
    // The dearer the favourite, the more of its rivals are shown to the large network.
    const int shortlisted_from = best.rank - 2 * (best.cost - kLargeNetworkFrom);
    best = {-ScoredMoves::kTop, 0, 0};
    for (const int i : open) {
        if (ranks[i] >= shortlisted_from) {
            alignas(32) LargeInputs inputs;
            extract_large_inputs(children, i, features[i / kLanes], probe.beta, solo, inputs);
            note(i, networks.large.predict<kActivationBits>(inputs.data()));
        } else {
            ranks[i] -= kLater;
        }
        moves.add(i, ranks[i]);
    }
    asked_graph = large_proof && best.cost >= kGraphNetworkFrom;
    if (!asked_graph) return;

    // The graph network looks at them in that order, for as long as the best that it has seen is dear.
    ScoredMoves waiting = std::exchange(moves, {});
    int least_effort = ScoredMoves::kTop;
    for (int looks = 1, looked = 0; !waiting.empty(); ++looked) {
        const int i = waiting.take_best();
        if (looked >= looks) {
            moves.add(i, ranks[i] - kLater);
            continue;
        }
        const ProbeForecast reply = forecast_reply(children, i, probe, solo);
        if (reply.effort < least_effort) {
            least_effort = reply.effort;
            looks = looks_for(reply.yes_logit > 0 ? reply.yes_cost
                                                  : std::min(reply.effort, std::max(reply.yes_cost, reply.no_cost)));
        }
        cut_logits[i] = -reply.yes_logit;
        moves.add(i, bonus(i) - kRankPerEffort * reply.effort + std::max(ranks[i] - best.rank, -kMostLag) * 2 / 5);
    }
}

}  // namespace fishcore
