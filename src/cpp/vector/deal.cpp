#include "vector/deal.h"

#include <array>

#include "vector/bits.h"
#include "vector/dice.h"

namespace fishcore {
namespace {

using Board = std::array<int, kCells>;

Cells draw(Dice& dice, Cells from, int floes) {
    Cells rest = from;
    for (int left = count(from); floes != 0; --floes, --left) rest ^= nth(rest, dice.below(left));
    return from ^ rest;
}

bool rows_are_even(Cells floes, Cells twos, Cells threes) {
    for (Cells rows = 0xffff; rows != 0; rows <<= 16) {
        const int fish = count(floes & rows) + count(twos & rows) + 2 * count(threes & rows);
        if (fish < 24 || fish > 26) return false;
    }
    return true;
}

Board boxed_board(Dice& dice, const Setup& setup) {
    const Cells floes = ~(setup.first_row == 8 ? kColumnH & ~kLeftRows : kColumnA & kLeftRows);
    for (;;) {
        const Cells threes = draw(dice, floes, 10);
        if (setup.even && (around(threes) & threes) != 0) continue;
        const Cells twos = draw(dice, floes & ~threes, 20);
        if (setup.even && !rows_are_even(floes, twos, threes)) continue;
        std::array<std::array<std::uint8_t, kCells>, 3> at_least;
        write_cells(floes, at_least[0].data());
        write_cells(twos | threes, at_least[1].data());
        write_cells(threes, at_least[2].data());
        Board fish;
        for (int cell = 0; cell < kCells; ++cell)
            fish[cell] = at_least[0][cell] + at_least[1][cell] + at_least[2][cell];
        return fish;
    }
}

Board tournament_board(Dice& dice) {
    Board fish{};
    for (int cell = 0, budget = 64, holes = 5; cell < kCells / 2; ++cell) {
        const int roll = dice.below(budget);
        const int here = roll < holes ? 0 : (roll - holes) / 20 + 1;
        holes -= here == 0 ? 1 : 0;
        budget -= here;
        fish[cell] = fish[kCells - 1 - cell] = here;
    }
    return fish;
}

}  // namespace

Position deal(const Setup& setup, std::uint64_t seed) {
    Dice dice(seed);
    Layout layout{.rules = setup.rules,
                  .players = setup.players,
                  .fish = setup.rules == Rules::kClassic ? boxed_board(dice, setup) : tournament_board(dice)};
    for (int player = 0; player < kMaxPlayers; ++player) {
        layout.hand[player] = player < setup.players ? kMaxPenguins + 2 - setup.players : 0;
    }
    return Position(layout);
}

}  // namespace fishcore
