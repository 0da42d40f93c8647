#include "board/deal.h"

#include <array>

#include "board/planes.h"
#include "board/random.h"

namespace fishcore {
namespace {

using Board = std::array<int, kCells>;

Bitboard draw(SplitMix64& random, Bitboard from, int floes) {
    Bitboard rest = from;
    for (int left = count(from); floes != 0; --floes, --left) rest ^= nth(rest, random.below(left));
    return from ^ rest;
}

bool rows_are_even(Bitboard floes, Bitboard twos, Bitboard threes) {
    for (Bitboard rows = 0xffff; rows != 0; rows <<= 16) {
        const int fish = count(floes & rows) + count(twos & rows) + 2 * count(threes & rows);
        if (fish < 24 || fish > 26) return false;
    }
    return true;
}

Board boxed_board(SplitMix64& random, const Setup& setup) {
    const Bitboard floes = ~(setup.first_row == 8 ? kColumnH & ~kLeftRows : kColumnA & kLeftRows);
    for (;;) {
        const Bitboard threes = draw(random, floes, 10);
        if (setup.even && (around(threes) & threes) != 0) continue;
        const Bitboard twos = draw(random, floes & ~threes, 20);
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

Board tournament_board(SplitMix64& random) {
    Board fish{};
    for (int cell = 0, limits = 64, holes = 5; cell < kCells / 2; ++cell) {
        const int roll = random.below(limits);
        const int here = roll < holes ? 0 : (roll - holes) / 20 + 1;
        holes -= here == 0 ? 1 : 0;
        limits -= here;
        fish[cell] = fish[kCells - 1 - cell] = here;
    }
    return fish;
}

}  // namespace

Position deal(const Setup& setup, std::uint64_t seed) {
    SplitMix64 random(seed);
    Layout layout{.rules = setup.rules,
                  .players = setup.players,
                  .fish = setup.rules == Rules::kClassic ? boxed_board(random, setup) : tournament_board(random)};
    for (int player = 0; player < kMaxPlayers; ++player) {
        layout.hand[player] = player < setup.players ? kMaxPenguins + 2 - setup.players : 0;
    }
    return Position(layout);
}

}  // namespace fishcore
