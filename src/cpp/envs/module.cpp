// Positions come from the core's module, whose objects pybind11 can read here. They go back as their parts.
#include <pybind11/numpy.h>

#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "bindings/bindings.h"
#include "envs/batch.h"

namespace fishcore {
namespace {

template <class Item>
using Array = py::array_t<Item, py::array::c_style>;

// Python threads may share a batch, so they take turns at it.
class SharedBatch {
  public:
    explicit SharedBatch(Batch batch) : batch_(std::move(batch)) {}

    void deal(const Array<bool>& chosen, std::optional<std::uint64_t> seed) {
        const bool* rows = rows_of(chosen);
        without_gil([&] { batch_.deal(rows, seed); });
    }

    void load(const std::vector<std::pair<std::size_t, Position>>& positions) {
        without_gil([&] {
            for (const auto& [game, position] : positions) batch_.load(game, position);
        });
    }

    py::tuple step(const Array<std::int64_t>& actions) {
        const std::int64_t* rows = rows_of(actions);
        auto rewards = allocate<float>(batch_.players());
        auto done = allocate<bool>();
        std::optional<std::size_t> refused;
        without_gil([&] { refused = batch_.step(rows, rewards.mutable_data(), done.mutable_data()); });
        return py::make_tuple(refused, rewards, done);
    }

    auto random_actions() {
        return filled(allocate<std::int64_t>(), [&](auto* rows) { batch_.random_actions(rows); });
    }
    auto masks() {
        return filled(allocate<bool>(kActions),
                      [&](auto* rows) { batch_.masks(reinterpret_cast<std::uint8_t*>(rows)); });
    }
    auto observations(std::optional<int> observer) {
        return filled(allocate<Feature>(planes_for(batch_.players()), 8, 8),
                      [&](auto* rows) { batch_.observations(observer, rows); });
    }
    auto turns() {
        return filled(allocate<std::int64_t>(), [&](auto* rows) { batch_.turns(rows); });
    }
    auto scores() {
        return filled(allocate<std::int64_t>(batch_.players(), 2), [&](auto* rows) { batch_.scores(rows); });
    }

    std::unique_ptr<SharedBatch> copy() {
        return without_gil([&] { return std::make_unique<SharedBatch>(batch_); });
    }
    Batch::Generators generators() {
        return without_gil([&] { return batch_.generators(); });
    }
    void set_generators(Batch::Generators states) {
        without_gil([&] { batch_.set_generators(states); });
    }

    py::tuple parts(std::size_t game) {
        const Position position = without_gil([&] { return batch_.position(game); });
        const State& state = position.state();
        std::array<int, kCells> fish{};
        for (int cell = 0; cell < kCells; ++cell) fish[cell] = position.uncounted_fish(cell);
        py::list penguins;
        py::list hand;
        py::list taken;
        for (int player = 0; player < state.players; ++player) {
            const Score score = position.taken(player);
            penguins.append(state.penguins[player]);
            hand.append(state.hand[player]);
            taken.append(py::make_tuple(score.fish, score.floes));
        }
        return py::make_tuple(fish, penguins, hand, taken, state.turn, position.rules() == Rules::kSc2023,
                              py::make_tuple(position.size().rows, position.size().columns));
    }

  private:
    template <class Work>
    auto without_gil(Work work) -> decltype(work()) {
        const Unlocked unlocked;
        const std::scoped_lock turn(mutex_);
        return work();
    }

    template <class Item, class... Sizes>
    Array<Item> allocate(Sizes... row) const {
        return Array<Item>(std::vector<py::ssize_t>{static_cast<py::ssize_t>(batch_.size()), row...});
    }

    template <class Item, class Fill>
    Array<Item> filled(Array<Item> array, Fill fill) {
        Item* rows = array.mutable_data();
        without_gil([&] { fill(rows); });
        return array;
    }

    template <class Item>
    const Item* rows_of(const Array<Item>& array) const {
        if (std::cmp_not_equal(array.size(), batch_.size())) throw std::invalid_argument("not one item for each game");
        return array.data();
    }

    Batch batch_;
    std::mutex mutex_;
};

auto make_batch(std::size_t size, const Setup& setup, std::uint64_t seed) {
    const Unlocked unlocked;
    return std::make_unique<SharedBatch>(Batch(size, setup, seed));
}

Array<Feature> observation(const Position& position, int observer) {
    Array<Feature> planes({planes_for(position.state().players), 8, 8});
    write_observation(position, observer, planes.mutable_data());
    return planes;
}

std::vector<double> rewards(const Position& position) {
    const auto all = rewards_of(position);
    return {all.begin(), all.begin() + position.state().players};
}

std::vector<int> actions_by_code() {
    std::vector<int> actions(code_of(Move::of(Move::kHand, kCells)));
    for (int from = 0; from <= Move::kHand; ++from) {
        for (int to = 0; to < kCells; ++to) actions[code_of(Move::of(from, to))] = action_of(Move::of(from, to));
    }
    return actions;
}

void bind_vector(py::module_& module) {
    module.attr("ACTIONS") = actions_by_code();
    module.def("observation", &observation);
    module.def("rewards", &rewards);
    py::class_<SharedBatch>(module, "Batch", py::module_local(), py::is_final())
        .def(py::init(&make_batch))
        .def("deal", &SharedBatch::deal)
        .def("load", &SharedBatch::load)
        .def("step", &SharedBatch::step)
        .def("random_actions", &SharedBatch::random_actions)
        .def("masks", &SharedBatch::masks)
        .def("observations", &SharedBatch::observations)
        .def("turns", &SharedBatch::turns)
        .def("scores", &SharedBatch::scores)
        .def("copy", &SharedBatch::copy)
        .def("generators", &SharedBatch::generators)
        .def("set_generators", &SharedBatch::set_generators)
        .def("parts", &SharedBatch::parts);
}

}  // namespace
}  // namespace fishcore

PYBIND11_MODULE(FISHCORE_MODULE, module) { fishcore::bind_vector(module); }
