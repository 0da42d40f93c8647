// The quick evaluation: a trained guess at how a position will end, from counts alone. It only steers proofs.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/value_features.h"

namespace fishcore {

// One layer turns each penguin into activations, which are summed for each player. A second weighs one player against
// the others. With two players the output is the margin still to come, and with more that player's further catch.
struct QuickEvaluation {
    static constexpr int kPenguinWidth = 32;
    static constexpr int kHiddenWidth = 32;
    static constexpr int kSummary = kPenguinWidth + kPlayerFeatures;
    static constexpr int kActivations = 2 * kSummary + kHiddenWidth;  // the player, the others, and the hidden layer

    Layer<kPenguinFeatures, kPenguinWidth> penguin;
    Layer<2 * kSummary, kHiddenWidth> hidden;
    Output<kActivations> output;
};

// Returns the margin that the player to move has still to come, and leaves the activations for another network to
// build on. The state must have a contested floe in every region.
Value forward_two_players(const State& state, const Ice& ice, const Reaches& reaches, std::int16_t* activations);

// Applies keep_contested to `state`.
Value expected_margin(State& state, int player, SoloSolver& solo);

}  // namespace fishcore
