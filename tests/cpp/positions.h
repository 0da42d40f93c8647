// The positions that the crosscheck tries.
#pragma once

#include <random>

#include "board/regions.h"
#include "board/state.h"

namespace fishcore::checks {

struct Case {
    State state;
    Ice ice;
    int player = 0;
    bool alone = false;
};

class PositionMaker {
  public:
    explicit PositionMaker(std::uint64_t seed) : random_(seed) {}

    int below(int limit) { return static_cast<int>(random_() % limit); }

    // Runs of positions share their fish, so that a kept table is really used again.
    // Some differ from the one before only in the scores or the turn.
    Case next(int floes) {
        if (dealt_ == 0 || below(3) != 0) return last_ = fresh(floes);
        last_.state.score[below(last_.state.players)] = below(6) * kFish;
        if (below(4) == 0) last_.state.turn = last_.state.after(last_.state.turn);
        return last_;
    }

    // Several penguins of one player on a few straight lines, where they get in each other's way.
    Case crossroads() {
        Case made{.state = {}, .ice = ice_, .alone = true};
        Bitboard cells = bit(centre_);
        for (const int size = 7 + below(5); count(cells) < size;) {
            const int from = lsb(any_of(cells));
            const Bitboard to = any_of(slides(from, ~bit(from)));
            if (const Bitboard path = between(from, lsb(to)); count(path) <= 2) cells |= path | to;
        }
        for (int i = below(3); i < kMaxPenguins; ++i) made.state.penguins[0] |= any_of(cells);
        made.state.free = cells ^ made.state.penguins[0];
        return made;
    }

    // Two players with up to two penguins each still to place, not always equally many, and sometimes too few floes for
    // them.
    Case opening() {
        Case made{.state = {}, .ice = ice_, .player = below(2)};
        made.state.free = blob(6 + below(3));
        for (int cell = 0; cell < kCells; ++cell) made.ice.set(cell, below(3) == 0 ? 2 + below(2) : 1);
        for (const int player : {0, 1}) made.state.hand[player] = static_cast<std::uint8_t>(1 + below(2));
        made.state.turn = static_cast<std::uint8_t>(below(2));
        return made;
    }

    // Two small fights far apart, so that the search values one aside.
    Case islands() {
        Case made{.state = {}, .ice = ice_};
        for (const Bitboard shore : {Bitboard{0x1f1f1f}, Bitboard{0x1f1f1f} << 40}) {
            Bitboard cells = any_of(shore);
            for (const int size = 5 + below(3); count(cells) < size;) cells |= any_of(around(cells) & shore & ~cells);
            for (const int player : {0, 1}) {
                const Bitboard penguin = any_of(cells);
                made.state.penguins[player] |= penguin;
                cells ^= penguin;
            }
            made.state.free |= cells;
        }
        return made;
    }

    // One player on ragged ice: too much for the plain search, and enough for a hub relaxation with many corners.
    Region large_region() {
        Bitboard cells = 0;
        for (int cell = 0; cell < kCells; ++cell) cells |= below(8) < 5 ? bit(cell) : 0;
        Bitboard penguins = 0;
        for (int i = below(kMaxPenguins); i < kMaxPenguins; ++i) penguins |= any_of(cells ^ penguins);
        return {reach(penguins, cells ^ penguins), penguins};
    }

  private:
    Case fresh(int floes) {
        if (dealt_++ % 16 == 0) deal_ice();
        Case made{.state = {}, .ice = ice_};
        State& state = made.state;
        const int kind = below(10);
        state.players = kind == 0 ? 3 : kind == 1 ? 4 : 2;
        made.alone = kind == 2;
        const bool placing = !made.alone && below(12) == 0;
        floes = (floes - below(floes / 2) + (made.alone ? 1 : 0)) * (placing ? 5 : state.players > 2 ? 6 : 8) / 8;
        if (placing) floes = std::min(floes, 9);
        std::array<int, kMaxPlayers> penguins{};
        for (int player = 0; player < (made.alone ? 1 : state.players); ++player)
            penguins[player] = 1 + below(6 - state.players);
        state.free = blob(floes + penguins[0] + penguins[1] + penguins[2] + penguins[3]);
        for (int player = 0; player < state.players; ++player) {
            state.hand[player] = placing && below(3) != 0 ? 1 : 0;
            for (int i = state.hand[player]; i < penguins[player]; ++i)
                state.penguins[player] |= any_of(state.free & ~state.all_penguins());
            state.score[player] = below(6) * kFish + below(3) * ice_.floe;
        }
        state.free &= ~state.all_penguins();
        state.turn = static_cast<std::uint8_t>(below(state.players));
        made.player = below(state.players);
        return made;
    }

    void deal_ice() {
        ice_.floe = below(5) == 0 ? 0 : 1;
        const int most = 1 + below(4);
        for (int cell = 0; cell < kCells; ++cell) ice_.set(cell, 1 + below(most));
        centre_ = below(kCells);
    }

    Bitboard any_of(Bitboard cells) {
        for (int skipped = below(count(cells)); skipped > 0; --skipped) cells &= cells - 1;
        return lowest(cells);
    }

    // From round to stringy, and sometimes in pieces.
    Bitboard blob(int size) {
        const int stringy = below(4);
        Bitboard cells = bit(centre_);
        while (count(cells) < size) {
            const Bitboard cell = any_of(below(10) == 0 ? ~cells : around(cells) & ~cells);
            if (count(around(cell) & cells) <= 1 || below(4) >= stringy) cells |= cell;
        }
        return cells;
    }

    std::mt19937_64 random_;
    Ice ice_;
    Case last_;
    int centre_ = 0;
    int dealt_ = 0;
};

// B leads, but can give up its own floes to block A, and then C's score decides the margin.
inline Case sacrifice(int fish_of_c) {
    Case made;
    for (const int cell : {1, 3, 4, 33, 34}) {
        made.ice.set(cell, 4);
        made.state.free |= bit(cell);
    }
    made.state.penguins = {bit(0) | bit(40), bit(2), bit(32)};
    made.state.score = {17 * kFish + 5, 11 * kFish + 4, fish_of_c * kFish + 4};
    made.state.players = 3;
    made.state.turn = 1;
    return made;
}

// Two fights. When A has started in the smaller one, B would rather pass than answer. Random ice seldom has that.
inline Case zugzwang_aside() {
    Case made;
    for (const int cell : {1, 17, 50}) made.ice.set(cell, 1);
    for (const int cell : {2, 9, 18, 42, 58}) made.ice.set(cell, 2);
    for (const int cell : {59, 60}) made.ice.set(cell, 3);
    made.state.free = 0x1c04040000060206;
    made.state.penguins = {bit(10) | bit(41), bit(8) | bit(52)};
    return made;
}

// Once B has taken the lone contested floe, A needs the pass that its private floe has earned.
inline Case zugzwang_next() {
    Case made;
    for (const int cell : {18, 62}) made.ice.set(cell, 1);
    for (const int cell : {1, 8, 16}) made.ice.set(cell, 2);
    for (const int cell : {2, 17}) made.ice.set(cell, 3);
    made.ice.set(41, 4);
    made.state.free = 0x4000020000070106;
    made.state.penguins = {bit(10) | bit(42) | bit(61), bit(0) | bit(40)};
    made.state.turn = 1;
    return made;
}

}  // namespace fishcore::checks
