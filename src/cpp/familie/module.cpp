// The module fishcore.familie._native. Its types are in _native.pyi.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <stdexcept>

#include "bindings/gil.h"
#include "familie/computer.h"
#include "familie/playouts.h"
#include "familie/table.h"

namespace fishcore::familie {
namespace {

namespace py = pybind11;

void require_legal(const Table& table, int action) {
    const std::vector<int> actions = table.actions();
    if (std::find(actions.begin(), actions.end(), action) == actions.end()) {
        throw std::invalid_argument("illegal action");
    }
}

// The tiles of an untouched table, in the order of its spots.
std::vector<Tile> deal(const Table& table, std::uint64_t seed) {
    // One seed is often given to the game and to a computer player, whose guesses must not follow the shuffle.
    constexpr std::uint64_t kDealing = std::uint64_t{1} << 62U;
    Random random(SplitMix64::at(seed, kDealing));
    const Deal tiles = table.shuffle_unseen(random);
    return {tiles.begin(), tiles.begin() + table.spots()};
}

// `dealt` counts only when the action flips an unseen tile, and is then that tile.
Table played(Table table, int action, Tile dealt) {
    require_legal(table, action);
    Deal deal{};
    if (table.step() == Step::kFlip && (table.seen() & only(action)) == 0) {
        if (table.unseen().at(dealt) == 0) throw std::invalid_argument("no such tile is unseen");
        deal[action] = dealt;
    }
    table.play(action, deal);
    return table;
}

std::map<int, Tile> seen_tiles(const Table& table) {
    std::map<int, Tile> tiles;
    for (Spots left = table.seen(); left != 0; left &= left - 1) tiles[lowest(left)] = table.tile_at(lowest(left));
    return tiles;
}

int choose(const Computer& computer, const Table& table, std::uint64_t seed) {
    if (table.step() == Step::kOver) throw std::invalid_argument("the game is over");
    return computer.choose(table, seed);
}

auto play_games(const Table& table, std::optional<int> action, const std::vector<Computer>& computers,
                std::uint64_t seed, int begin, int end) {
    if (action) require_legal(table, *action);
    if (std::ssize(computers) != table.players()) throw std::invalid_argument("each seat needs a computer player");
    const fishcore::Unlocked unlocked;
    const Tally tally = play_out(table, action, computers, seed, begin, end);
    return std::pair(tally.wins, tally.lengths);
}

}  // namespace

PYBIND11_MODULE(_native, module) {
    module.attr("MOST_BABIES") = kMostBabies;
    module.attr("MOST_SPOTS") = kMostSpots;
    module.attr("PREDATOR") = kPredator;
    module.attr("PERFECT") = Computer::kPerfect;
    module.def("fish", &fish);

    py::class_<Table>(module, "Table", py::module_local(), py::is_final())
        .def(py::init<const std::vector<int>&, const std::vector<Tile>&, bool, int>())
        .def_property_readonly("step", [](const Table& table) { return static_cast<int>(table.step()); })
        .def_property_readonly("turn", &Table::turn)
        .def_property_readonly("turns", &Table::turns)
        .def_property_readonly("spots", &Table::spots)
        .def_property_readonly("face_up", &Table::face_up)
        .def_property_readonly("face_down", &Table::face_down)
        .def_property_readonly("seen", &seen_tiles)
        .def_property_readonly("unseen", &Table::unseen)
        .def_property_readonly("aside", &Table::aside)
        .def_property_readonly("home", &Table::home)
        .def_property_readonly("predators_gone", &Table::predators_gone)
        .def("actions", &Table::actions)
        .def("deal", &deal)
        .def("played", &played)
        .def("play_out", &play_games);

    py::class_<Computer>(module, "Computer", py::module_local(), py::is_final())
        .def(py::init<int, bool>())
        .def("choose", &choose)
        .def("remembered", &Computer::remembered);
}

}  // namespace fishcore::familie
