// Trained guesses at which slide answers a question in the fewest nodes. That is not always the best slide: one that
// seals ice off or leaves the rival few replies ends the search sooner.
#pragma once

#include "search/children.h"
#include "search/counts.h"
#include "search/evaluation.h"

namespace fishcore {

// Logarithms: see kOneStep.
struct Promise {
    int rank;  // of how likely the slide is to be the one to try
    int hope;  // of the odds that it succeeds
    int cost;  // of the nodes that it takes to find out
};

inline constexpr int kPromiseFeatures = 40;
using PromiseFeatures = Counts<kPromiseFeatures>;

// A quick look at the four children from `at` on, after Children::find_live.
void describe_children(const Children& children, int at, const Question& question, const Ice& ice,
                       PromiseFeatures& features);
Promise quick_promise(const PromiseFeatures& features, int lane);

inline constexpr int kCloseSignals = kInsight + kPromiseFeatures + 4;
using CloseSignals = Signals<kCloseSignals>;

// A look at one child that takes ten times as long, and adds what the evaluation sees to `features`.
void describe_closely(const Children& children, int i, const PromiseFeatures& features, Value beta, Worker& worker,
                      CloseSignals& signals);
Promise close_promise(const CloseSignals& signals);

}  // namespace fishcore
