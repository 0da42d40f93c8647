// The game as its players see it: floes stay under penguins, stuck players leave and lost floes sink.
#pragma once

#include <array>
#include <cstdint>

#include "board/state.h"

namespace fishcore {

enum class Rules : std::uint8_t { kClassic, kSc2023 };

struct Score {
    int fish = 0;
    int floes = 0;
};

// The rows and columns of the board, which lies in the grid's top left corner. Only dealing and drawing need them.
struct Size {
    std::uint8_t rows = 8;
    std::uint8_t columns = 8;

    Bitboard cells() const { return (kColumnA * (0xffU >> (8 - columns))) >> (8 * (8 - rows)); }
};

// A position as it is written down, before the rules have settled it.
struct Layout {
    Rules rules = Rules::kClassic;
    int players = 2;
    int turn = 0;
    std::array<int, kCells> fish{};  // not yet counted, under penguins too
    std::array<Bitboard, kMaxPlayers> penguins{};
    std::array<int, kMaxPlayers> hand{};
    std::array<Score, kMaxPlayers> taken{};
    Size size{};
};

class Position {
  public:
    // Throws std::invalid_argument, with the cause, for a layout that no game could hold.
    explicit Position(const Layout& layout);

    Rules rules() const { return rules_; }
    Size size() const { return size_; }
    const State& state() const { return state_; }
    const Ice& ice() const { return ice_; }
    bool is_over() const { return over_; }

    int uncounted_fish(int cell) const { return (uncounted() & bit(cell)) != 0 ? ice_.fish[cell] : 0; }
    Score secured(int player) const { return {state_.score[player] / kFish, floes_[player]}; }
    Score taken(int player) const;
    bool has_won(int player) const { return over_ && state_.margin(player) >= 0; }

    int free_floes() const { return count(state_.free); }
    int contested_floes() const;  // while penguins are being placed, all free floes are
    Layout layout() const;

    Moves moves() const { return state_.moves(ice_); }
    void play(Move move);  // the move must be one of moves()

  private:
    Bitboard uncounted() const { return state_.free | (rules_ == Rules::kClassic ? state_.all_penguins() : 0); }
    void settle();

    Rules rules_;
    Size size_;
    State state_;
    Ice ice_;
    std::array<int, kMaxPlayers> floes_{};  // also where they break no ties
    bool over_ = false;
};

}  // namespace fishcore
