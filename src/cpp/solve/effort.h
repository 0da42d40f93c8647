// Only one side can prove anything in a relaxed game: the attacker, whose rival is favoured. Its failure is no bound on
// the real game, so it need not be thorough. As in depth-first proof-number search, the attacker leaves a line once
// another promises a proof for less effort, and comes back if that one disappoints as well.
//
// An effort is the logarithm of the nodes that a slide is expected to take for each success, in kLogUnit.
#pragma once

#include <cstdlib>

#include "board/state.h"
#include "nn/layer.h"
#include "solve/relaxation.h"

namespace fishcore {

inline constexpr int kEndless = 1 << 14;  // as a threshold, nothing is left out; as an effort, nothing was

// A bound on a margin. With any effort but kEndless it is only the attacker's failure so far: that is the effort of the
// most promising slide that was left out.
struct Answer {
    Value value;
    int effort = kEndless;

    Answer operator-() const { return {-value, effort}; }
    friend Answer operator+(Value gain, Answer answer) { return {gain + answer.value, answer.effort}; }
};

// An attacker who leaves slides out plays a game that is worse for it than kTheyPass. The table keeps such failures as
// bounds in versions beyond the Relaxations, where no probe for a proof accepts them.
inline constexpr int kEffortPerVersion = kLogUnit * 5 / 4;
inline constexpr int kEffortVersions = 13;
inline constexpr int kMostEffort = (kEffortVersions + 3) * kEffortPerVersion;

// Rounds the effort up. Both are for the defender, and the attacker's versions are negative.
constexpr int version_of(int effort) {
    return kWePass + 1 + std::min((kMostEffort - effort) / kEffortPerVersion, kEffortVersions - 1);
}
constexpr int effort_in(int version) {
    return version > kWePass ? kMostEffort - (version - kWePass - 1) * kEffortPerVersion : 0;
}

// About log(1 + exp(x)).
inline int softplus(int x) {
    const int bend = std::max(3 * kLogUnit - std::abs(x), 0);
    return std::max(x, 0) + 7 * bend * bend / (90 * kLogUnit);
}

}  // namespace fishcore
