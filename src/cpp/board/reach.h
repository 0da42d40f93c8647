// Which free floes each player could ever get to. A floe that two players reach is contested.
#pragma once

#include "board/lanes.h"
#include "board/state.h"

namespace fishcore {

using Reaches = std::array<Bitboard, kMaxPlayers>;

// What each player can reach, all in one pass.
inline Reaches reaches_of(const State& state) {
    const Lanes free = state.free;
    Lanes reached = around(Lanes(state.penguins)) & free;
    for (;;) {
        const Lanes near = reached | (around(reached) & free);
        reached = near | (around(near) & free);
        if (!(reached ^ near).any()) return reached.unpack();
    }
}

constexpr Bitboard reached_by_any(const Reaches& reaches) { return reaches[0] | reaches[1] | reaches[2] | reaches[3]; }
constexpr Bitboard contested_in(const Reaches& reaches) {
    return (reaches[0] & reaches[1]) | (reaches[2] & reaches[3]) |
           ((reaches[0] | reaches[1]) & (reaches[2] | reaches[3]));
}

}  // namespace fishcore
