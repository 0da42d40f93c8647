#include "board/position.h"

#include <stdexcept>
#include <string>

#include "board/names.h"
#include "board/reach.h"

namespace fishcore {
namespace {

constexpr int kMaxFish = 256;

[[noreturn]] void refuse(const std::string& cause) { throw std::invalid_argument(cause); }

void check_players(const Layout& layout) {
    if (layout.players < 2 || layout.players > kMaxPlayers) refuse("a game has two to four players");
    if (layout.rules == Rules::kSc2023 && layout.players != 2) refuse("rules=sc2023 is for two players");
    if (layout.turn < 0 || layout.turn >= layout.players) refuse("turn names a player who is not in the game");
    Bitboard seen = 0;
    for (int player = 0; player < kMaxPlayers; ++player) {
        const Bitboard penguins = layout.penguins[player];
        const int hand = layout.hand[player];
        const auto [fish, floes] = layout.taken[player];
        if (player >= layout.players && (penguins != 0 || hand != 0)) {
            refuse(player_name(player) + " has penguins in a game of " + std::to_string(layout.players) + " players");
        }
        if ((seen & penguins) != 0) refuse(cell_name(lsb(seen & penguins)) + " holds two penguins");
        seen |= penguins;
        if (hand < 0 || fish < 0 || floes < 0) refuse(player_name(player) + " has a negative count");
        if (hand > kMaxPenguins - count(penguins)) {
            refuse(player_name(player) + " has more than four penguins: " + std::to_string(count(penguins)) +
                   " on the board and " + std::to_string(hand) + " in hand");
        }
    }
}

void check_floes(const Layout& layout) {
    const Bitboard penguins = layout.penguins[0] | layout.penguins[1] | layout.penguins[2] | layout.penguins[3];
    const bool classic = layout.rules == Rules::kClassic;
    std::int64_t fish = 0;
    std::int64_t floes = 0;
    int free_ones = 0;
    for (int cell = 0; cell < kCells; ++cell) {
        const int here = layout.fish[cell];
        const bool occupied = (penguins & bit(cell)) != 0;
        if (here < 0 || here > 4) refuse(cell_name(cell) + ": a floe holds one to four fish");
        if ((here != 0 || occupied) && (layout.size.cells() & bit(cell)) == 0) {
            refuse(cell_name(cell) + " lies outside a board of size " + std::to_string(layout.size.rows) + "x" +
                   std::to_string(layout.size.columns));
        }
        if (occupied && classic && here == 0) {
            refuse(cell_name(cell) + ": under classic rules a penguin stands on one to four fish, not 0");
        }
        if (occupied && !classic && here != 0) {
            refuse(cell_name(cell) + ": under sc2023 fish count on arrival, so a penguin stands on 0 fish");
        }
        fish += here;
        floes += here != 0 ? 1 : 0;
        free_ones += here == 1 && !occupied ? 1 : 0;
    }
    int in_hand = 0;
    for (int player = 0; player < layout.players; ++player) {
        fish += layout.taken[player].fish;
        floes += layout.taken[player].floes;
        in_hand += layout.hand[player];
    }
    if (floes > kCells) refuse(std::to_string(floes) + " floes, taken and on the board together, are more than 64");
    if (fish > kMaxFish) refuse(std::to_string(fish) + " fish, taken and on the board together, are more than 256");
    if (classic && free_ones < in_hand) {
        refuse("too few free one-fish floes (" + std::to_string(free_ones) + ") for the penguins in hand (" +
               std::to_string(in_hand) + ")");
    }
}

}  // namespace

Position::Position(const Layout& layout) : rules_(layout.rules), size_(layout.size) {
    check_players(layout);
    check_floes(layout);
    ice_.floe = rules_ == Rules::kClassic ? 1 : 0;
    Bitboard floes = 0;
    for (int cell = 0; cell < kCells; ++cell) {
        ice_.set(cell, layout.fish[cell]);
        if (layout.fish[cell] != 0) floes |= bit(cell);
    }
    state_.players = static_cast<std::uint8_t>(layout.players);
    state_.turn = static_cast<std::uint8_t>(layout.turn);
    state_.penguins = layout.penguins;
    state_.free = floes & ~state_.all_penguins();
    for (int player = 0; player < layout.players; ++player) {
        const Bitboard under = layout.penguins[player] & floes;
        const Score taken = layout.taken[player];
        state_.hand[player] = static_cast<std::uint8_t>(layout.hand[player]);
        state_.score[player] = taken.fish * kFish + taken.floes * ice_.floe + ice_.worth(under);
        floes_[player] = taken.floes + count(under);
    }
    settle();
}

Score Position::taken(int player) const {
    const Bitboard under = state_.penguins[player] & uncounted();
    const Score all = secured(player);
    return {all.fish - ice_.fish_on(under), all.floes - count(under)};
}

int Position::contested_floes() const {
    return state_.placing() ? free_floes() : count(contested_in(reaches_of(state_)));
}

Layout Position::layout() const {
    Layout layout{
        .rules = rules_, .players = state_.players, .turn = state_.turn, .penguins = state_.penguins, .size = size_};
    for (int cell = 0; cell < kCells; ++cell) layout.fish[cell] = uncounted_fish(cell);
    for (int player = 0; player < state_.players; ++player) {
        layout.hand[player] = state_.hand[player];
        layout.taken[player] = taken(player);
    }
    return layout;
}

void Position::play(Move move) {
    ++floes_[state_.turn];
    state_.play(move, ice_);
    settle();
}

void Position::settle() {
    if (rules_ == Rules::kClassic && !state_.placing()) {
        for (int player = 0; player < state_.players; ++player) {
            if (!state_.can_move(player, ice_)) state_.penguins[player] = 0;
        }
        state_.free = reach(state_.all_penguins(), state_.free);
    }
    over_ = !state_.skip_stuck(ice_);
    if (over_) state_.turn = 0;
}

}  // namespace fishcore
