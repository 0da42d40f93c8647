// The game as a search sees it. Every floe that a penguin lands on ends up with its owner, so it counts on arrival.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "board/geometry.h"

namespace fishcore {

inline constexpr int kMaxPlayers = 4;
inline constexpr int kMaxPenguins = 4;  // for each player
inline constexpr int kMaxMoves = 84;    // checked below

static_assert([] {
    for (int cell = 0; cell < kCells; ++cell) {
        if (kMaxPenguins * count(slides(cell, ~bit(cell))) > kMaxMoves) return false;
    }
    return true;
}());

// Fish and floes in one number, 256 * fish + floes, which compares as the rules do.
using Value = int;
inline constexpr Value kFish = 256;
inline constexpr Value kInfinite = 1 << 20;

constexpr int fish_in(Value value) { return (value + kFish / 2) >> 8; }

// What each floe is worth. It does not change during a game.
struct Ice {
    Bitboard ones = 0;               // floes with one fish
    std::array<Bitboard, 2> more{};  // the two bits of (fish - 1)
    Value floe = 1;                  // 0 where floes break no ties
    std::array<std::uint8_t, kCells> fish{};

    void set(int cell, int fish_there) {
        const auto put = [cell](Bitboard& cells, bool in) { cells = (cells & ~bit(cell)) | (in ? bit(cell) : 0); };
        fish[cell] = static_cast<std::uint8_t>(fish_there);
        put(ones, fish_there == 1);
        put(more[0], fish_there == 2 || fish_there == 4);
        put(more[1], fish_there >= 3);
    }
    int fish_on(Bitboard floes) const { return count(floes) + count(floes & more[0]) + 2 * count(floes & more[1]); }
    Value worth(Bitboard floes) const { return fish_on(floes) * kFish + count(floes) * floe; }
    Value worth_at(int cell) const { return fish[cell] * kFish + floe; }
};

struct Move {
    static constexpr std::uint8_t kHand = kCells;  // the source of a placement
    std::uint8_t from;
    std::uint8_t to;

    static constexpr Move of(int from, int to) {
        return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
    }
    constexpr bool places() const { return from == kHand; }
    constexpr Bitboard ends() const { return (places() ? 0 : bit(from)) | bit(to); }
    constexpr explicit operator bool() const { return from != to; }
    constexpr bool operator==(const Move&) const = default;
};
inline constexpr Move kNoMove{0, 0};

class Moves {
  public:
    Moves() = default;
    Moves(Bitboard penguins, Bitboard free) {
        while (penguins != 0) {
            const int from = pop_lsb(penguins);
            add(from, slides(from, free));
        }
    }
    void add(int from, Bitboard targets) {
        while (targets != 0) moves_[size_++] = Move::of(from, pop_lsb(targets));
    }
    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Move& operator[](int i) { return moves_[i]; }
    Move operator[](int i) const { return moves_[i]; }
    const Move* begin() const { return moves_.data(); }
    const Move* end() const { return moves_.data() + size_; }
    bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }

  private:
    std::array<Move, kMaxMoves> moves_;
    int size_ = 0;
};

using Scores = std::array<Value, kMaxPlayers>;

inline Value best_rival_in(const Scores& scores, int players, int player) {
    Value best = -kInfinite;
    for (int rival = 0; rival < players; ++rival) {
        if (rival != player) best = std::max(best, scores[rival]);
    }
    return best;
}
inline Value margin_in(const Scores& scores, int players, int player) {
    return scores[player] - best_rival_in(scores, players, player);
}

struct State {
    Bitboard free = 0;
    std::array<Bitboard, kMaxPlayers> penguins{};
    Scores score{};
    std::array<std::uint8_t, kMaxPlayers> hand{};
    std::uint8_t players = 2;
    std::uint8_t turn = 0;

    bool operator==(const State&) const = default;

    bool placing() const { return std::bit_cast<std::uint32_t>(hand) != 0; }
    Bitboard all_penguins() const { return penguins[0] | penguins[1] | penguins[2] | penguins[3]; }
    int in_hand() const { return hand[0] + hand[1] + hand[2] + hand[3]; }
    bool plays(int player) const { return penguins[player] != 0 || hand[player] != 0; }
    std::uint8_t after(int player) const { return static_cast<std::uint8_t>(player + 1 == players ? 0 : player + 1); }

    bool can_move(int player, const Ice& ice) const {
        if (placing()) return hand[player] != 0 && (free & ice.ones) != 0;
        return (around(penguins[player]) & free) != 0;
    }

    // Passes the turn on until someone can move. False when the game is over.
    bool skip_stuck(const Ice& ice) {
        for (int i = 0; i < players; ++i, turn = after(turn)) {
            if (can_move(turn, ice)) return true;
        }
        return false;
    }

    // By source and then target, in reading order.
    Moves moves(const Ice& ice) const {
        if (!placing()) return {penguins[turn], free};
        Moves placements;
        if (hand[turn] != 0) placements.add(Move::kHand, free & ice.ones);
        return placements;
    }

    // The next player may be stuck: see skip_stuck.
    void play(Move move, const Ice& ice) {
        if (move.places()) --hand[turn];
        penguins[turn] ^= move.ends();
        free ^= bit(move.to);
        score[turn] += ice.worth_at(move.to);
        turn = after(turn);
    }
    State played(Move move, const Ice& ice) const {
        State next = *this;
        next.play(move, ice);
        return next;
    }

    Value best_rival(int player) const { return best_rival_in(score, players, player); }
    Value margin(int player) const { return margin_in(score, players, player); }
};

}  // namespace fishcore
