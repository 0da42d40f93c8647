#include "board/deal.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "board/planes.h"
#include "board/random.h"

namespace fishcore {
namespace {

using Board = std::array<int, kCells>;

constexpr int kMostMisses = 5'000'000;

Bitboard draw(SplitMix64& random, Bitboard from, int floes) {
    Bitboard rest = from;
    for (int left = count(from); floes != 0; --floes, --left) rest ^= nth(rest, random.below(left));
    return from ^ rest;
}

Bitboard outline(const Setup& setup) {
    if (setup.size) return setup.size->cells();
    return ~(setup.first_row == 8 ? kColumnH & ~kLeftRows : kColumnA & kLeftRows);
}

// The box's proportions: half of the floes have one fish, a third two and a sixth three.
Mix usual_mix(int floes) {
    const int ones = (floes + 1) / 2;
    const int threes = (floes - ones + 1) / 3;
    return {ones, floes - ones - threes, threes};
}

// Each pair of rows is within one fish of its share.
bool rows_are_even(Bitboard floes, Bitboard twos, Bitboard threes) {
    const auto fish_on = [&](Bitboard rows) {
        return count(floes & rows) + count(twos & rows) + 2 * count(threes & rows);
    };
    for (Bitboard rows = 0xffff; rows != 0; rows <<= 16) {
        if (std::abs(fish_on(rows) * count(floes) - fish_on(floes) * count(floes & rows)) > count(floes)) return false;
    }
    return true;
}

Board classic_board(SplitMix64& random, const Setup& setup, int in_hand) {
    const Bitboard cells = outline(setup);
    const int left = std::max(0, count(cells) - setup.holes);
    const Mix mix = setup.mix.value_or(usual_mix(left));
    if (const int floes = mix[0] + mix[1] + mix[2]; floes != left) {
        throw std::invalid_argument("mix has " + std::to_string(floes) + " floes, but this board has " +
                                    std::to_string(left));
    }
    if (mix[0] < in_hand) {
        throw std::invalid_argument("too few one-fish floes: " + std::to_string(in_hand) +
                                    " penguins need one each, but this board has " + std::to_string(mix[0]) +
                                    "; choose a larger size, another mix, or fewer penguins or holes");
    }
    // With more, the chance that none touch is so small that some seeds would find a board and others not.
    if (const int most = std::max(left / 5, usual_mix(left)[2]); setup.even && mix[2] > most)
        throw std::invalid_argument("an even board has at most " + std::to_string(most) + " three-fish floes");
    for (int misses = 0;; ++misses) {  // starting afresh after each miss keeps all even boards equally likely
        if (setup.mix && misses == kMostMisses) throw std::invalid_argument("this mix cannot be spread evenly");
        const Bitboard floes = cells ^ draw(random, cells, setup.holes);
        const Bitboard threes = draw(random, floes, mix[2]);
        if (setup.even && (around(threes) & threes) != 0) continue;
        const Bitboard twos = draw(random, floes & ~threes, mix[1]);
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
    for (int cell = 0, budget = 64, holes = 5; cell < kCells / 2; ++cell) {
        const int roll = random.below(budget);
        const int here = roll < holes ? 0 : (roll - holes) / 20 + 1;
        holes -= here == 0 ? 1 : 0;
        budget -= here;
        fish[cell] = fish[kCells - 1 - cell] = here;
    }
    return fish;
}

}  // namespace

Position deal(const Setup& setup, std::uint64_t seed) {
    SplitMix64 random(seed);
    const int penguins = setup.penguins.value_or(kMaxPenguins + 2 - setup.players);
    Layout layout{.rules = setup.rules,
                  .players = setup.players,
                  .fish = setup.rules == Rules::kClassic ? classic_board(random, setup, penguins * setup.players)
                                                         : tournament_board(random),
                  .size = setup.size.value_or(Size{})};
    for (int player = 0; player < kMaxPlayers; ++player) layout.hand[player] = player < setup.players ? penguins : 0;
    return Position(layout);
}

}  // namespace fishcore
