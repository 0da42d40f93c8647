#include "engine/engine.h"

#include <pybind11/numpy.h>

#include <atomic>
#include <stdexcept>

#include "bindings/bindings.h"
#include "bindings/engine_pool.h"
#include "board/position.h"
#include "engine/sample.h"

namespace fishcore {
namespace {

constexpr int kMaxThreads = 1024;

constinit EnginePool engine_pool;

std::vector<int> codes_of(const std::vector<Move>& moves) {
    std::vector<int> codes(moves.size());
    std::ranges::transform(moves, codes.begin(), code_of);
    return codes;
}

double in_fish(Value value) { return static_cast<double>(value) / kFish; }

// Holds no object that would be freed, without the GIL, if Python ended this thread during the call.
void tell(py::handle progress, const Solutions& found) {
    const py::handle report = reports_of(found).release();
    const py::handle result = PyObject_CallOneArg(progress.ptr(), report.ptr());
    report.dec_ref();
    if (!result) throw py::error_already_set();
    result.dec_ref();
}

SearchOptions options_of(std::optional<double> seconds, std::optional<int> depth, std::optional<Nodes> nodes,
                         int threads) {
    const SearchOptions options{std::min(seconds.value_or(kNoTimeLimit), kNoTimeLimit),
                                std::min(nodes.value_or(kNoNodeLimit), kNoNodeLimit), depth, threads};
    if (!(options.seconds >= 0) || options.nodes < 0 || depth.value_or(0) < 0 || threads < 1 || threads > kMaxThreads) {
        throw std::invalid_argument("a limit is out of range");
    }
    return options;
}

void check_player(const Position& position, int player) {
    if (player < 0 || player >= position.state().players) throw std::invalid_argument("no such player");
}

Goal goal_of(bool outcome_only) { return outcome_only ? Goal::kOutcome : Goal::kLine; }

Layout layout_in(const std::int16_t* row, int players, bool sc2023) {
    Layout layout{.rules = sc2023 ? Rules::kSc2023 : Rules::kClassic, .players = players, .turn = row[2 * kCells]};
    std::copy_n(row, kCells, layout.fish.begin());
    for (int cell = 0; cell < kCells; ++cell) {
        if (const int owner = row[kCells + cell]; owner >= 0) layout.penguins.at(owner) |= bit(cell);
    }
    const std::int16_t* counts = row + 2 * kCells + 2;
    for (int player = 0; player < players; ++player) {
        layout.hand[player] = counts[player];
        layout.taken[player] = {counts[players + 2 * player], counts[players + 2 * player + 1]};
    }
    return layout;
}

// An engine that refuses to be entered twice, from another thread or from its own progress callable.
class GuardedEngine {
  public:
    explicit GuardedEngine(std::size_t bytes) : engine_(engine_pool.take(bytes)) {}
    GuardedEngine(const GuardedEngine&) = delete;
    GuardedEngine& operator=(const GuardedEngine&) = delete;
    ~GuardedEngine() {
        if (!busy_) engine_pool.keep(std::move(engine_));  // busy only if a fork left its search behind
    }

    py::list solve(const Position& position, int player, std::optional<double> seconds, std::optional<int> depth,
                   std::optional<Nodes> nodes, int threads, bool outcome_only, const py::object& progress,
                   bool coalition) {
        check_player(position, player);
        const SearchOptions options = options_of(seconds, depth, nodes, threads);
        const auto search = [&](const Listener& listener) {
            const State& state = position.state();
            if (!coalition && state.players > 2)
                return Solutions{engine_->forecast(state, position.ice(), player, options, listener)};
            return Solutions{engine_->solve(state, position.ice(), player, options, goal_of(outcome_only), listener)};
        };
        return reports_of(run(search, progress));
    }

    py::list analyze(const Position& position, int player, std::optional<double> seconds, std::optional<int> depth,
                     std::optional<Nodes> nodes, int threads, bool outcome_only, const py::object& progress,
                     const std::optional<std::vector<int>>& only, int top, bool coalition) {
        check_player(position, player);
        if (top < 1) throw std::invalid_argument("top is out of range");
        const SearchOptions options = options_of(seconds, depth, nodes, threads);
        Selection selection{{}, top};
        for (const Move move : position.moves()) {
            if (!only || std::ranges::find(*only, code_of(move)) != only->end()) selection.moves.push_back(move);
        }
        const auto search = [&](const Listener& listener) {
            const State& state = position.state();
            if (!coalition && state.players > 2)
                return engine_->forecast(state, position.ice(), player, selection, options, listener);
            return engine_->analyze(state, position.ice(), player, selection, options, goal_of(outcome_only), listener);
        };
        return reports_of(run(search, progress));
    }

    std::pair<double, double> evaluate(const Position& position, int player) {
        check_player(position, player);
        return run([&](const Listener&) { return fish_and_chance(position, player); });
    }

    std::vector<float> policy(const Position& position) {
        return run([&](const Listener&) { return engine_->policy(position.state(), position.ice()); });
    }

    // Each row of `rows` is a layout: fish by cell, owners by cell, then the turn, the player, and for each player the
    // penguins in hand, the fish and the floes. A negative player stands for the one to move.
    py::array_t<double> evaluate_rows(const py::array_t<std::int16_t, py::array::c_style>& rows, int players,
                                      bool sc2023) {
        if (players < 2 || players > kMaxPlayers || rows.ndim() != 2 || rows.shape(1) != 2 * kCells + 2 + 3 * players)
            throw std::invalid_argument("the rows have the wrong shape");
        const py::ssize_t size = rows.shape(0);
        py::array_t<double> answers({py::ssize_t{2}, size});
        const auto in = rows.unchecked<2>();
        auto out = answers.mutable_unchecked<2>();
        run([&](const Listener& listener) {
            for (py::ssize_t i = 0; i < size; ++i) {
                if (i % 16384 == 16383) listener.poll();
                try {
                    const Position position(layout_in(in.data(i, 0), players, sc2023));
                    const int player = in(i, 2 * kCells + 1) < 0 ? position.state().turn : in(i, 2 * kCells + 1);
                    check_player(position, player);
                    std::tie(out(0, i), out(1, i)) = fish_and_chance(position, player);
                } catch (const std::invalid_argument& error) {
                    throw std::invalid_argument("position " + std::to_string(i) + ": " + error.what());
                }
            }
        });
        return answers;
    }

    int choose(const Position& position, std::optional<double> seconds, std::optional<int> depth,
               std::optional<Nodes> nodes, int threads, std::optional<std::uint64_t> seed, Value skill,
               const py::object& progress) {
        if (position.is_over()) throw std::invalid_argument("the game is over");
        if (skill < 0 || skill > kCells * kFish) throw std::invalid_argument("blur is out of range");
        SearchOptions options = options_of(seconds, depth, nodes, threads);
        if (seed) options.skill = {*seed, std::max(skill, Skill::kSlight)};
        return code_of(run(
            [&](const Listener& listener) {
                return engine_->choose(position.state(), position.ice(), options, listener);
            },
            progress));
    }

    Position sample(const Setup& setup, int floes, std::uint64_t seed) {
        return run(
            [&](const Listener& listener) { return fishcore::sample(*engine_, setup, floes, seed, listener.poll); });
    }

    py::list regions(const Position& position, std::optional<double> seconds) {
        if (position.state().placing()) throw std::invalid_argument("there are no regions until placing has ended");
        const SearchOptions options = options_of(seconds, {}, {}, 1);
        py::list rows;
        for (const auto& [region, best] : run([&](const Listener& listener) {
                 return engine_->regions(position.state(), position.ice(), options, listener);
             })) {
            py::object known = py::none();
            if (best) known = py::make_tuple(codes_of(best->route), best->low, best->high);
            rows.append(py::make_tuple(region.floes, region.penguins, known));
        }
        return rows;
    }

  private:
    std::pair<double, double> fish_and_chance(const Position& position, int player) {
        const Evaluation found = engine_->evaluate(position.state(), position.ice(), player);
        const Value margin = found.margin;
        return {found.contested.free == 0 ? fish_in(margin) : in_fish(margin), found.chances[player]};
    }

    template <class Call>
    std::invoke_result_t<Call, Listener> run(Call call, py::handle progress = Py_None) {
        if (busy_.exchange(true)) throw std::runtime_error("this solver is already searching");
        const struct Leave {
            std::atomic<bool>& busy;
            ~Leave() { busy = false; }
        } leave{busy_};
        const Unlocked unlocked;
        Listener listener{[&] { unlocked.check_signals(); }, {}};
        if (!progress.is_none()) {
            listener.progress = [&](const Solutions& found) { unlocked.with_gil([&] { tell(progress, found); }); };
        }
        return call(listener);
    }

    std::unique_ptr<Engine> engine_;
    std::atomic<bool> busy_ = false;
};

}  // namespace

py::list reports_of(const Solutions& solutions) {
    py::list reports;
    for (const Solution& found : solutions) {
        const auto& [a, b, c, d] = found.chances;
        const auto depth = found.exact ? std::ssize(found.line) : found.depth;  // a proof has seen the end
        reports.append(py::make_tuple(codes_of(found.line), found.exact, found.margin, found.lower, found.upper, depth,
                                      found.nodes, found.seconds, in_fish(found.expected), py::make_tuple(a, b, c, d),
                                      found.testing, found.settled_moves, found.visited, in_fish(found.error)));
    }
    return reports;
}

void bind_engine(py::module_& module) {
    py::class_<GuardedEngine>(module, "Engine", py::module_local(), py::is_final())
        .def(py::init<std::size_t>(), py::arg("memory"))
        .def("solve", &GuardedEngine::solve)
        .def("analyze", &GuardedEngine::analyze)
        .def("evaluate", &GuardedEngine::evaluate)
        .def("policy", &GuardedEngine::policy)
        .def("evaluate_rows", &GuardedEngine::evaluate_rows)
        .def("choose", &GuardedEngine::choose)
        .def("sample", &GuardedEngine::sample)
        .def("regions", &GuardedEngine::regions);
}

}  // namespace fishcore
