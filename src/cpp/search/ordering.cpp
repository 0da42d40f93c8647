#include "search/ordering.h"

#include "search/promise.h"

namespace fishcore {
namespace {

constexpr int kTrainedFrom = 8;         // contested floes
constexpr int kTrainedAnywayFrom = 10;  // the same where all slides are expected to fail, as some do not
constexpr int kRecentBonus = kOneStep;
constexpr int kCloseLookFrom = 4 * kOneStep;  // a cost of about fifty nodes

}  // namespace

Ordering::Ordering(const Children& children, const Candidates& open, const Question& question, Move recent,
                   Worker& worker) {
    const Ice& ice = worker.ice;
    const int contested = count(children.parent.contested());
    if (open.size <= 1 || contested < (question.hope < -kOneStep ? kTrainedAnywayFrom : kTrainedFrom)) {
        for (const int i : open) {
            hopes[i] = question.hope;
            ranking.add(i, children.gain(i, ice) + ice.worth(children.ours[i]) - ice.worth(children.theirs[i]));
        }
        return;
    }
    const auto bonus = [&](int i) { return children.follows(i, recent) ? kRecentBonus : 0; };
    std::array<PromiseFeatures, kMaxMoves / kLanes> features;
    std::array<int, kMaxMoves> ranks;
    Promise best{-Ranking::kTop, 0, 0};
    int described = -1;
    for (const int i : open) {
        if (i / kLanes != described) {
            described = i / kLanes;
            describe_children(children, described * kLanes, question, ice, features[described]);
        }
        const Promise promise = quick_promise(features[described], i % kLanes);
        ranks[i] = promise.rank + bonus(i);
        hopes[i] = promise.hope;
        if (ranks[i] > best.rank) best = {ranks[i], promise.hope, promise.cost};
    }
    // The dearer the favourite, the more of its rivals get a close look. Those go first.
    const int shortlisted_from = best.rank - 2 * (best.cost - kCloseLookFrom);
    for (const int i : open) {
        if (ranks[i] < shortlisted_from) {
            ranking.add(i, ranks[i] - Ranking::kTop / 2);
            continue;
        }
        alignas(32) CloseSignals signals;
        describe_closely(children, i, features[i / kLanes], question.beta, worker, signals);
        const Promise promise = close_promise(signals);
        hopes[i] = promise.hope;
        ranking.add(i, promise.rank + bonus(i));
    }
}

}  // namespace fishcore
