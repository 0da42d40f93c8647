// What the evaluation looks at: small counts for each penguin and each player, none tied to a place on the board.
#pragma once

#include "board/state.h"
#include "search/counts.h"

namespace fishcore {

inline constexpr int kPenguinFeatures = 28;
inline constexpr int kPlayerFeatures = 24;

struct PlayerFeatures {
    int penguins;
    Signals<kPlayerFeatures> overall;
    Counts<kPenguinFeatures> each;
};
using Features = std::array<PlayerFeatures, kMaxPlayers>;
using Reaches = std::array<Cells, kMaxPlayers>;

// What each player can reach, all in one pass.
Reaches reaches_of(const State& state);

constexpr Cells reached_by_any(const Reaches& reaches) { return reaches[0] | reaches[1] | reaches[2] | reaches[3]; }
constexpr Cells contested_in(const Reaches& reaches) {
    return (reaches[0] & reaches[1]) | (reaches[2] & reaches[3]) |
           ((reaches[0] | reaches[1]) & (reaches[2] | reaches[3]));
}

void describe(const State& state, const Ice& ice, const Reaches& reaches, Features& features);

}  // namespace fishcore
