// What the graph networks say about positions. Most come up again, so their answers are kept.
#pragma once

#include "nn/graph_network.h"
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
    // With two sides: how far off the value is, on average.
    Value doubt() const { return std::max<Value>(to_come[1], 0); }
    // With two players only their difference means anything.
    Scores scores(const State& state) const {
        Scores scores = state.score;
        for (int seat = 0, player = state.turn; seat < (state.players == 2 ? 1 : state.players);
             ++seat, player = state.after(player)) {
            if (state.plays(player)) scores[player] += to_come[seat];
        }
        return scores;
    }

    using Packed = std::array<std::uint64_t, 9>;
    Packed packed() const { return std::bit_cast<Packed>(*this); }
    static Opinion unpacked(const Packed& packed) { return std::bit_cast<Opinion>(packed); }
};

using OpinionTable = TranspositionTable<2, Opinion>;

// For a state that has a contested floe in every region.
template <int Seats>
Opinion opinion_of(const GraphNetwork<Seats>& network, const State& state, const Ice& ice, const Reaches& reaches,
                   int lone = kNoCoalition) {
    const typename GraphNetwork<Seats>::Pass pass(network, state, ice, reaches, lone);
    Opinion opinion{{}, {}, 1};
    std::ranges::transform(pass.to_come(), opinion.to_come.begin(), [](Value value) {
        return static_cast<std::int16_t>(std::clamp(value, -127 * kFish, 127 * kFish));
    });
    const Moves moves = state.moves(ice);
    std::array<int, kMaxMoves> logits;
    pass.write_logits(moves, logits.data());
    const int size = std::min<int>(moves.size(), opinion.lags.size());
    const int top = *std::max_element(logits.begin(), logits.begin() + size);
    for (int i = 0; i < size; ++i)
        opinion.lags[i] =
            static_cast<std::uint8_t>(std::min((top - logits[i]) / (kLogUnit / Opinion::kLagUnit), Opinion::kMostLag));
    return opinion;
}

// For guesses. No proof rests on them, so a hash may stand for most of the position.
inline Key<2> loose_key_of(const State& state, int lone = kNoCoalition) {
    std::uint64_t rest = Key<4>{state.penguins, std::bit_cast<std::uint32_t>(state.hand)}.hash();
    for (int rival = 0; state.players > 2 && rival < state.players; ++rival) {
        if (rival != lone) rest = rest * 1000003 + 2 * (state.best_rival(lone) - state.score[rival]);
    }
    return {{state.free, rest | 1},
            static_cast<std::uint32_t>((state.players * 8 + lone + 1) * kMaxPlayers + state.turn)};
}

// What `ask` gives, from the table if possible, and otherwise counted as nodes.
template <class Ask>
Opinion remembered(OpinionTable& table, const Key<2>& key, const State& state, NodeCounter& counter, Ask ask) {
    const std::uint64_t hash = key.hash();
    Opinion opinion = table.find(key, hash);
    if (opinion.work != 0) return opinion;
    counter.charge(nodes_per_pass(state.free));
    opinion = ask();
    table.store(key, hash, opinion, counter);
    return opinion;
}

}  // namespace fishcore
