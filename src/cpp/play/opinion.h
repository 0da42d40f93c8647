// What the graph networks say about positions. Most come up again, so their answers are kept.
#pragma once

#include "nn/value.h"
#include "runtime/transposition_table.h"

namespace fishcore {

// The value of a position and the policy for its moves.
struct Opinion {
    static constexpr int kLagUnit = 16;  // a move that lags by this is e times less likely to be the best
    static constexpr int kMostLag = 255;

    std::array<std::int16_t, kMaxPlayers> to_come;  // see GraphNetwork::Pass
    std::array<std::uint8_t, kCells - 1> lags;      // behind the likeliest, in the order of State::moves
    std::uint8_t work;                              // 0 if there is no opinion

    // Hardly any position has more moves than that. They get a middling lag.
    int lag(int move) const { return move < std::ssize(lags) ? lags[move] : 2 * kLagUnit; }
    // With two players only their difference means anything.
    Scores scores(const State& state) const {
        Scores scores = state.score;
        for (int seat = 0, player = state.turn; seat < (state.players == 2 ? 1 : state.players);
             ++seat, player = state.after(player)) {
            if (state.penguins[player] != 0 || state.hand[player] != 0) scores[player] += to_come[seat];
        }
        return scores;
    }

    using Packed = std::array<std::uint64_t, 9>;
    Packed packed() const { return std::bit_cast<Packed>(*this); }
    static Opinion unpacked(const Packed& packed) { return std::bit_cast<Opinion>(packed); }
};

using OpinionTable = TranspositionTable<2, Opinion>;

// For a state that keep_contested has left something of.
Opinion opinion_of(const State& state, const Ice& ice, const Reaches& reaches);

// The same from the table if possible, and counted as nodes.
Opinion opinion_of(const State& state, const Ice& ice, const Reaches& reaches, OpinionTable& table,
                   NodeCounter& counter);

}  // namespace fishcore
