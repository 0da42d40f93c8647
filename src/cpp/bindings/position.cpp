#include "board/position.h"

#include <stdexcept>
#include <utility>
#include <vector>

#include "bindings/bindings.h"
#include "board/deal.h"
#include "board/perft.h"
#include "board/symmetry.h"
#include "board/text.h"

namespace fishcore {
namespace {

using Pair = std::pair<int, int>;

Size size_of(Pair size) {
    const auto [rows, columns] = size;
    if (rows < 1 || rows > 8 || columns < 1 || columns > 8) throw std::invalid_argument("a size is from 1x1 to 8x8");
    return {static_cast<std::uint8_t>(rows), static_cast<std::uint8_t>(columns)};
}

Setup make_setup(int players, bool sc2023, int first_row, bool even, std::optional<Pair> size,
                 std::optional<int> penguins, int holes, std::optional<Mix> mix) {
    return {sc2023 ? Rules::kSc2023 : Rules::kClassic,           players,  first_row, even,
            size ? std::optional(size_of(*size)) : std::nullopt, penguins, holes,     mix};
}

Position make(const std::array<int, kCells>& fish, const std::vector<Bitboard>& penguins, const std::vector<int>& hand,
              const std::vector<Pair>& taken, int turn, bool sc2023, Pair size) {
    if (penguins.size() > kMaxPlayers || hand.size() != penguins.size() || taken.size() != penguins.size()) {
        throw std::invalid_argument("a game has two to four players, each with penguins, a hand and a score");
    }
    Layout layout{.rules = sc2023 ? Rules::kSc2023 : Rules::kClassic,
                  .players = static_cast<int>(penguins.size()),
                  .turn = turn,
                  .fish = fish,
                  .size = size_of(size)};
    for (int player = 0; player < layout.players; ++player) {
        layout.penguins[player] = penguins[player];
        layout.hand[player] = hand[player];
        layout.taken[player] = {taken[player].first, taken[player].second};
    }
    return Position(layout);
}

// A property with one item for each player.
template <class Item>
auto by_player(Item item) {
    return [item](const Position& position) {
        py::tuple items(position.state().players);
        for (int player = 0; player < position.state().players; ++player) items[player] = item(position, player);
        return items;
    };
}

Pair pair_of(Score score) { return {score.fish, score.floes}; }

py::bytes fish_by_cell(const Position& position) {
    std::array<char, kCells> fish{};
    for (int cell = 0; cell < kCells; ++cell) fish[cell] = static_cast<char>(position.uncounted_fish(cell));
    return {fish.data(), fish.size()};
}

std::vector<int> move_codes(const Position& position) {
    std::vector<int> codes;
    for (const Move move : position.moves()) codes.push_back(code_of(move));
    return codes;
}

Position played(Position position, int code) {
    if (code < 0 || code >= (Move::kHand + 1) * kCells) throw std::out_of_range("no such move");
    const Move move = Move::of(code / kCells, code % kCells);
    if (!position.moves().contains(move)) throw std::invalid_argument(why_illegal(position, move));
    position.play(move);
    return position;
}

py::list images_of(const Position& position) {
    py::list images;
    for (const auto& [image, cells] : symmetries(position))
        images.append(py::make_tuple(image, py::bytes(reinterpret_cast<const char*>(cells.data()), cells.size())));
    return images;
}

std::uint64_t count_sequences(const Position& position, int depth) {
    if (depth < 0) throw std::invalid_argument("depth is negative");
    const Unlocked unlocked;
    return perft(position.state(), position.ice(), depth, [&] { unlocked.check_signals(); });
}

}  // namespace

void bind_position(py::module_& module) {
    using Self = const Position&;
    py::class_<Position>(module, "Position", py::module_local(), py::is_final())
        .def(py::init(&make), py::arg("fish"), py::arg("penguins"), py::arg("hand"), py::arg("taken"), py::arg("turn"),
             py::arg("sc2023"), py::arg("size") = Pair{8, 8})
        .def_property_readonly("players", [](Self self) { return self.state().players; })
        .def_property_readonly("turn", [](Self self) { return self.state().turn; })
        .def_property_readonly("sc2023", [](Self self) { return self.rules() == Rules::kSc2023; })
        .def_property_readonly("size", [](Self self) { return Pair{self.size().rows, self.size().columns}; })
        .def_property_readonly("is_over", [](Self self) { return self.is_over(); })
        .def_property_readonly("free", [](Self self) { return self.state().free; })
        .def_property_readonly("free_floes", &Position::free_floes)
        .def_property_readonly("contested_floes", &Position::contested_floes)
        .def_property_readonly("fish", &fish_by_cell)
        .def_property_readonly("penguins", by_player([](Self self, int p) { return self.state().penguins[p]; }))
        .def_property_readonly(
            "reach", by_player([](Self self, int p) { return reach(self.state().penguins[p], self.state().free); }))
        .def_property_readonly("hand", by_player([](Self self, int p) { return self.state().hand[p]; }))
        .def_property_readonly("taken", by_player([](Self self, int p) { return pair_of(self.taken(p)); }))
        .def_property_readonly("secured", by_player([](Self self, int p) { return pair_of(self.secured(p)); }))
        .def_property_readonly("has_won", by_player([](Self self, int p) { return self.has_won(p); }))
        .def("__str__", &text_of)
        .def("moves", &move_codes)
        .def("played", &played)
        .def("symmetries", &images_of)
        .def("perft", &count_sequences);
    py::class_<Setup>(module, "Setup", py::module_local(), py::is_final()).def(py::init(&make_setup));
    module.def("position_of", &position_of);
    module.def("deal", &deal);
}

}  // namespace fishcore
