// Random starts for training. They need only resemble real deals, not repeat those of `fishcore.deal`.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "board/position.h"

namespace fishcore::training {

using Random = std::mt19937_64;

inline int below(Random& random, int limit) { return static_cast<int>(random() % limit); }
inline double uniform(Random& random) { return std::uniform_real_distribution()(random); }
// Each factor between the two is as likely as any other.
inline double log_uniform(Random& random, double low, double high) {
    return low * std::pow(high / low, uniform(random));
}

struct Start {
    State state;
    Ice ice;
};

// The boxed game in either outline, or for a fifth of two-player games a tournament board with holes and four-fish
// floes. A tenth are cut down to a small board.
inline Start random_start(Random& random, int players) {
    Start start;
    start.state.players = static_cast<std::uint8_t>(players);
    for (int player = 0; player < players; ++player) start.state.hand[player] = static_cast<std::uint8_t>(6 - players);
    if (players == 2 && below(random, 5) == 0) {
        start.ice.floe = 0;
        const int rich = below(random, 3);
        for (int cell = 0; cell < kCells / 2; ++cell) {
            const int fish = below(random, 9) == 0 ? 0
                             : cell < 5            ? 1
                                                   : 1 + below(random, 4 + 2 * rich) / 2 * below(random, 5) / 3;
            start.ice.set(cell * 7 % 32, std::min(fish, 4));
            start.ice.set(kCells - 1 - cell * 7 % 32, std::min(fish, 4));
        }
    } else {
        const Bitboard water = below(random, 2) == 0 ? kColumnA & kLeftRows : kColumnH & ~kLeftRows;
        std::vector<int> fish(60, 1);
        std::fill_n(fish.begin(), 30, 2);
        std::fill_n(fish.begin(), 10, 3);
        for (Bitboard cells = ~water; cells != 0; fish.pop_back()) {
            std::swap(fish.back(), fish[below(random, static_cast<int>(fish.size()))]);
            start.ice.set(pop_lsb(cells), fish.back());
        }
    }
    Bitboard cells = ~Bitboard{0};
    if (below(random, 10) == 0) {
        cells = Size{static_cast<std::uint8_t>(4 + below(random, 4)), static_cast<std::uint8_t>(4 + below(random, 4))}
                    .cells();
        const int penguins = std::min(1 + below(random, 6 - players), count(cells & start.ice.ones) / players);
        std::fill_n(start.state.hand.begin(), players, static_cast<std::uint8_t>(penguins));
    }
    for (int cell = 0; cell < kCells; ++cell) start.state.free |= start.ice.fish[cell] != 0 ? bit(cell) & cells : 0;
    return start;
}

}  // namespace fishcore::training
