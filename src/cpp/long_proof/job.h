// What a long proof's manager asks of a worker, and the answer. All through this folder a value is the margin that the
// first player has still to gain, so positions that differ only in their scores are the same.
#pragma once

#include <optional>

#include "board/state.h"
#include "runtime/limits.h"
#include "solve/relaxation.h"

namespace fishcore {

// Does the first player gain at least `beta` in this version of the game?
struct Question {
    Value beta = 0;
    Relaxation game = kReal;

    bool operator==(const Question&) const = default;
};

// Placements are always searched in the real game.
inline Relaxation game_searched(const State& state, Question question) {
    return state.placing() ? kReal : question.game;
}

struct Job {
    std::optional<Question> question;  // without one, the position is only estimated
    int cut_logit = 0;                 // for yes; see Probe
};

struct JobResult {
    std::optional<Value> bound;  // on the side of `beta` that the value lies on
    bool ran_over = false;       // with no bound and not this, it was stopped
    Value estimate = 0;
    int depth = 0;  // of the estimate, and 0 if there is none
    Nodes nodes = 0;
};

}  // namespace fishcore
