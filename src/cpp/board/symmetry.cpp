#include "board/symmetry.h"

#include <optional>

namespace fishcore {
namespace {

// Across is counted in half cells, so a cell lies at an even place in one row and at an odd one in the next. An image
// may have to `shift` by half a cell or a whole one to lie on the grid again.
std::optional<Symmetry> image_of(const Position& position, bool mirrored, bool upside_down, int shift) {
    const Layout old = position.layout();
    const auto [rows, columns] = old.size;
    Layout image = old;
    image.fish = {};
    image.penguins = {};
    std::array<std::uint8_t, kCells> cells{};
    cells.fill(Symmetry::kNowhere);
    for (Bitboard floes = position.state().free | position.state().all_penguins(); floes != 0;) {
        const int from = pop_lsb(floes);
        const int place = from % 8 * 2 + from / 8 % 2;
        const int across = (mirrored ? 2 * columns - 1 - place : place) + shift;
        if (across < 0 || across >= 2 * columns) return std::nullopt;
        const int to = 8 * (upside_down ? rows - 1 - from / 8 : from / 8) + across / 2;
        cells[from] = static_cast<std::uint8_t>(to);
        image.fish[to] = old.fish[from];
        for (int player = 0; player < old.players; ++player) {
            if ((old.penguins[player] & bit(from)) != 0) image.penguins[player] |= bit(to);
        }
    }
    return Symmetry{Position(image), cells};
}

}  // namespace

std::vector<Symmetry> symmetries(const Position& position) {
    std::vector<Symmetry> found;
    for (const bool upside_down : {false, true}) {
        for (const bool mirrored : {false, true}) {
            const bool off_the_grid = mirrored != (upside_down && position.size().rows % 2 == 0);
            const int shift = !off_the_grid ? 0 : mirrored ? -1 : 1;
            std::optional<Symmetry> image = image_of(position, mirrored, upside_down, shift);
            if (!image) image = image_of(position, mirrored, upside_down, -shift);
            if (image) found.push_back(*image);
        }
    }
    return found;
}

}  // namespace fishcore
