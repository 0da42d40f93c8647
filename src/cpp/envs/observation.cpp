#include "envs/observation.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "board/planes.h"

namespace fishcore {
namespace {

Feature* put_cells(Feature* plane, Bitboard cells) {
    write_cells(cells, plane);
    return plane + kCells;
}

Feature* put_number(Feature* plane, int number) { return std::fill_n(plane, kCells, static_cast<Feature>(number)); }

}  // namespace

void write_observation(const Position& position, int observer, Feature* planes) {
    const State& state = position.state();
    if (observer < 0 || observer >= state.players) throw std::invalid_argument("the observer is not in the game");
    std::array<Bitboard, 5> by_fish{};
    for (Bitboard floes = state.free | state.all_penguins(); floes != 0;) {
        const int cell = pop_lsb(floes);
        by_fish[position.uncounted_fish(cell)] |= bit(cell);
    }
    for (int fish = 1; fish <= 4; ++fish) planes = put_cells(planes, by_fish[fish]);
    planes = put_number(planes, observer);
    planes = put_number(planes, position.rules() == Rules::kSc2023 ? 1 : 0);
    for (int i = 0, player = observer; i < state.players; ++i, player = state.after(player)) {
        const Score taken = position.taken(player);
        planes = put_cells(planes, state.penguins[player]);
        planes = put_number(planes, state.hand[player]);
        planes = put_number(planes, taken.fish);
        planes = put_number(planes, taken.floes);
        planes = put_number(planes, !position.is_over() && state.turn == player ? 1 : 0);
    }
}

std::array<double, kMaxPlayers> rewards_of(const Position& position) {
    const int players = position.state().players;
    std::array<double, kMaxPlayers> rewards{};
    if (!position.is_over()) return rewards;
    int winners = 0;
    for (int player = 0; player < players; ++player) winners += position.has_won(player) ? 1 : 0;
    for (int player = 0; player < players; ++player) {
        const double share = position.has_won(player) ? static_cast<double>(players) / winners : 0.0;
        rewards[player] = (share - 1) / (players - 1);
    }
    return rewards;
}

}  // namespace fishcore
