// The rows of training data. rows.py has the same layouts.
#pragma once

#include <cstdio>

#include "solve/networks.h"

namespace fishcore::training {

// A position with its players in turn order, from the one to move or from the one who faces a coalition.
struct Snapshot {
    Bitboard free;
    std::array<Bitboard, kMaxPlayers> penguins;
    std::array<Bitboard, 2> more;                 // as in Ice
    std::array<std::int16_t, kMaxPlayers> leads;  // over the first seat's best rival
    std::array<std::uint8_t, kMaxPlayers> hand;
    std::uint8_t players;
    std::uint8_t turn;
    std::uint16_t coalition;

    static Snapshot of(const State& state, const Ice& ice, int lone = kNoCoalition) {
        const int first = lone == kNoCoalition ? state.turn : lone;
        const auto turn = static_cast<std::uint8_t>((state.turn + state.players - first) % state.players);
        Snapshot seen{state.free, {}, ice.more, {}, {}, state.players, turn, lone != kNoCoalition};
        for (int seat = 0; seat < state.players; ++seat) {
            const int player = (first + seat) % state.players;
            seen.penguins[seat] = state.penguins[player];
            seen.leads[seat] = static_cast<std::int16_t>(state.score[player] - state.best_rival(first));
            seen.hand[seat] = state.hand[player];
        }
        return seen;
    }
    State state() const { return {free, penguins, {leads[0], leads[1], leads[2], leads[3]}, hand, players, turn}; }
    Ice ice() const {
        Ice ice{.ones = free & ~more[0] & ~more[1], .more = more};
        for (int cell = 0; cell < kCells; ++cell)
            ice.fish[cell] =
                static_cast<std::uint8_t>((free >> cell & 1) + (more[0] >> cell & 1) + 2 * (more[1] >> cell & 1));
        return ice;
    }
};

// A move's place in the policy: by the mover's penguins in reading order, and then by the target.
inline int policy_place(const State& state, Move move) {
    return (move.places() ? 0 : count(state.penguins[state.turn] & (bit(move.from) - 1))) * kCells + move.to;
}

struct GameRow {
    static constexpr int kBestMoves = 8;

    Snapshot position;
    std::array<float, kMaxPlayers> fish;  // still to come: each seat's catch, or with two sides the first one's margin
    std::array<std::uint8_t, kBestMoves> moves;  // see policy_place
    std::array<std::uint8_t, kBestMoves> weights;
};

// What an evaluation or a search said, beside what came true. The arrays are by player.
struct JudgementRow {
    std::int16_t players;
    std::int16_t depth;  // 0 without a search; for the tree search, the doublings of its visits
    std::int8_t floes;
    std::int8_t placements;
    std::int16_t proof_doublings;
    float doubt;
    float miss;  // from a proof, or else from what much longer searches made of the game; or negative
    std::array<float, kMaxPlayers> margins;
    std::array<float, kMaxPlayers> chances;  // of the tree search
    std::array<float, kMaxPlayers> shares;   // of the game's point; all 0 if a random move followed
};

struct ProbeRow {
    Snapshot position;
    float beta;         // in fish
    std::int32_t game;  // a Relaxation
};

// One slide that was searched by itself. The rows of one probe's slides follow each other.
struct SlideRow {
    ProbeRow probe;
    float nodes;
    std::int8_t succeeds;  // 1 or 0, and -1 if it was given up
    std::uint8_t place;    // among those rows
    std::uint16_t move;    // see policy_place
    Activations<kOrderingFeatures> features;
};

struct SizeRow {
    std::array<int, 5> terms;  // see proof_cost.h
    float nodes;
};

template <class Row>
void write(const Row& row) {
    std::fwrite(&row, sizeof row, 1, stdout);
}

}  // namespace fishcore::training
