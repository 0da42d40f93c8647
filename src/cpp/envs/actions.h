// Moves as numbers: 64 * way + target. The ways are east, south-east, south-west, west, north-west, north-east and
// from the hand. No slide passes a penguin, so in a position the way and the target tell which penguin moves.
#pragma once

#include <array>
#include <cstdint>

#include "board/planes.h"
#include "board/position.h"
#include "board/random.h"

namespace fishcore {

inline constexpr int kLines = 3;
inline constexpr int kFromHand = 2 * kLines;
inline constexpr int kWays = kFromHand + 1;
inline constexpr int kActions = kWays * kCells;

// By cell and way: the cells that lie that way.
inline constexpr auto kAhead = [] {
    std::array<std::array<Bitboard, kWays + 1>, kCells> ahead{};  // the spare way fills a vector
    for (int cell = 0; cell < kCells; ++cell) {
        for (int line = 0; line < kLines; ++line) {
            ahead[cell][line] = kCompass[cell].down[line];
            ahead[cell][kLines + line] = kCompass[cell].up[line];
        }
    }
    return ahead;
}();

// -1 for a slide along no straight line.
constexpr int action_of(Move move) {
    if (move.places()) return kFromHand * kCells + move.to;
    for (int way = 0; way < kFromHand; ++way) {
        if ((kAhead[move.from][way] & bit(move.to)) != 0) return way * kCells + move.to;
    }
    return -1;
}

// The action must be legal. This selects without branching, since the way cannot be predicted.
inline Move move_of(int action, const State& state) {
    static constexpr std::array<int, kWays> kBack{3, 4, 5, 0, 1, 2, kFromHand};
    const int way = action / kCells;
    const int to = action % kCells;
    const Bitboard behind = state.penguins[state.turn] & kAhead[to][kBack[way]];
    const int last = kCells - 1 - std::countl_zero(behind | 1);
    const std::array<int, 3> nearest{last, lsb(behind | bit(kCells - 1)), Move::kHand};
    return Move::of(nearest[way / kLines], to);
}

// The legal actions, one bit each.
class Choices {
  public:
    explicit Choices(const Position& position) { update(position); }

    void update(const Position& position) {
        const State& state = position.state();
        if (state.placing()) {
            Bitboard floes = 0;
            for (const Move move : position.moves()) floes |= bit(move.to);
            targets_ = {};
            targets_[kFromHand] = floes;
            return;
        }
        Targets targets{};
        for (Bitboard penguins = state.penguins[state.turn]; penguins != 0;) {
            const int from = pop_lsb(penguins);
            const Bitboard reached = slides(from, state.free);
            for (int way = 0; way <= kWays; ++way) targets[way] |= reached & kAhead[from][way];
        }
        targets_ = targets;
    }

    bool contains(std::int64_t action) const {
        const auto index = static_cast<std::uint64_t>(action);
        return index < kActions && ((targets_[index / kCells] >> (index % kCells)) & 1) != 0;
    }

    // There must be one.
    int draw(SplitMix64& random) const {
        std::array<int, kWays + 1> before{};
        for (int way = 0; way < kWays; ++way) before[way + 1] = before[way] + count(targets_[way]);
        const int index = random.below(before[kWays]);
        int way = 0;
        for (int later = 1; later < kWays; ++later) way += index >= before[later] ? 1 : 0;
        return way * kCells + lsb(nth(targets_[way], index - before[way]));
    }

    // Fills kActions bytes.
    void write_mask(std::uint8_t* mask) const {
        for (int way = 0; way < kWays; ++way, mask += kCells) write_cells(targets_[way], mask);
    }

  private:
    using Targets = std::array<Bitboard, kWays + 1>;
    Targets targets_{};
};

}  // namespace fishcore
