// The rows of training data. rows.py has the same layouts.
#pragma once

#include <cstdio>

#include "nn/ordering.h"

namespace fishcore::training {

// A position with its players in turn order from the one to move.
struct Snapshot {
    Bitboard free;
    std::array<Bitboard, kMaxPlayers> penguins;
    std::array<Bitboard, 2> more;  // as in Ice
    std::array<std::uint8_t, kMaxPlayers> hand;
    std::int32_t players;

    static Snapshot of(const State& state, const Ice& ice) {
        Snapshot seen{state.free, {}, ice.more, {}, state.players};
        for (int seat = 0; seat < state.players; ++seat) {
            seen.penguins[seat] = state.penguins[(state.turn + seat) % state.players];
            seen.hand[seat] = state.hand[(state.turn + seat) % state.players];
        }
        return seen;
    }
    State state() const {
        return {.free = free, .penguins = penguins, .hand = hand, .players = static_cast<std::uint8_t>(players)};
    }
    Ice ice() const {
        Ice ice{.ones = free & ~more[0] & ~more[1], .more = more};
        for (int cell = 0; cell < kCells; ++cell)
            ice.fish[cell] =
                static_cast<std::uint8_t>((free >> cell & 1) + (more[0] >> cell & 1) + 2 * (more[1] >> cell & 1));
        return ice;
    }
};

struct GameRow {
    static constexpr int kBestMoves = 8;

    Snapshot position;
    std::array<float, kMaxPlayers> fish;  // still to come; with two players only their difference counts
    std::array<Move, kBestMoves> moves;
    std::array<std::uint8_t, kBestMoves> weights;  // how much of the search each of them got
};

// One probe, with what it took to answer.
struct ProofRow {
    static constexpr int kAlone = -1;

    Snapshot position;
    float beta;  // in fish
    float nodes;
    std::int16_t game;    // a Relaxation
    std::int16_t answer;  // 1 for yes, 0 for no, and -1 if it was given up
    std::int32_t place;   // among the children of one position, whose rows follow each other; or kAlone
};

// One slide as the ordering networks see it, with what it took to answer the rival's probe after it.
struct SlideRow {
    LargeInputs inputs;
    std::int16_t place;
    std::int16_t answer;
    float nodes;
};

template <class Row>
void write(const Row& row) {
    std::fwrite(&row, sizeof row, 1, stdout);
}

}  // namespace fishcore::training
