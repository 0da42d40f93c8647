#include "search/engine.h"

#include <atomic>
#include <stdexcept>

#include "bindings/bindings.h"
#include "board/position.h"

namespace fishcore {
namespace {

constexpr int kMaxThreads = 1024;

std::vector<int> codes_of(const std::vector<Move>& moves) {
    std::vector<int> codes(moves.size());
    std::ranges::transform(moves, codes.begin(), code_of);
    return codes;
}

py::tuple report_of(const Solution& found) {
    return py::make_tuple(codes_of(found.line), found.exact, found.margin, found.lower, found.upper, found.depth,
                          found.nodes);
}

Limits limits_of(std::optional<double> seconds, std::optional<int> depth, std::optional<Nodes> nodes, int threads) {
    const Limits limits{std::min(seconds.value_or(kEndlessSeconds), kEndlessSeconds),
                        std::min(nodes.value_or(kEndlessNodes), kEndlessNodes), depth, threads};
    if (!(limits.seconds >= 0) || limits.nodes < 0 || depth.value_or(0) < 0 || threads < 1 || threads > kMaxThreads) {
        throw std::invalid_argument("a limit is out of range");
    }
    return limits;
}

// An engine that refuses to be entered twice, from another thread or from its own progress callable.
class GuardedEngine {
  public:
    explicit GuardedEngine(std::size_t bytes) : engine_(bytes) {}

    py::tuple solve(const Position& position, int player, std::optional<double> seconds, std::optional<int> depth,
                    std::optional<Nodes> nodes, int threads, bool outcome_only, const py::object& progress) {
        if (player < 0 || player >= position.state().players) throw std::invalid_argument("no such player");
        const Limits limits = limits_of(seconds, depth, nodes, threads);
        Listener listener{check_signals, {}};
        if (!progress.is_none()) {
            listener.progress = [&progress](const Solution& found) { with_gil([&] { progress(report_of(found)); }); };
        }
        const Goal goal = outcome_only ? Goal::kOutcome : Goal::kLine;
        return report_of(
            run([&] { return engine_.solve(position.state(), position.ice(), player, limits, goal, listener); }));
    }

    int choose(const Position& position, std::optional<double> seconds, std::optional<int> depth,
               std::optional<Nodes> nodes, int threads, std::optional<std::uint64_t> seed, Value blur) {
        if (position.is_over()) throw std::invalid_argument("the game is over");
        if (blur < 0 || blur > kCells * kFish) throw std::invalid_argument("blur is out of range");
        const Limits limits = limits_of(seconds, depth, nodes, threads);
        const Listener listener{check_signals, {}};
        return code_of(run([&] {
            return engine_.choose(position.state(), position.ice(), limits, {seed.value_or(0), blur}, listener);
        }));
    }

    py::list regions(const Position& position) {
        if (position.state().placing()) throw std::invalid_argument("there are no regions until placing has ended");
        const Listener listener{check_signals, {}};
        py::list rows;
        for (const RegionReport& report :
             run([&] { return engine_.regions(position.state(), position.ice(), listener); })) {
            std::optional<int> fish;
            if (report.is_private) fish = 0;
            for (const Move move : report.route) fish = fish.value_or(0) + position.ice().fish[move.to];
            rows.append(py::make_tuple(report.region.floes, report.region.penguins, fish, report.route.size(),
                                       codes_of(report.route)));
        }
        return rows;
    }

  private:
    template <class Call>
    auto run(Call call) -> decltype(call()) {
        if (busy_.exchange(true)) throw std::runtime_error("this solver is already searching");
        const struct Leave {
            std::atomic<bool>& busy;
            ~Leave() { busy = false; }
        } leave{busy_};
        const py::gil_scoped_release unlocked;
        return call();
    }

    Engine engine_;
    std::atomic<bool> busy_ = false;
};

}  // namespace

void bind_engine(py::module_& module) {
    py::class_<GuardedEngine>(module, "Engine", py::module_local(), py::is_final())
        .def(py::init<std::size_t>(), py::arg("memory"))
        .def("solve", &GuardedEngine::solve)
        .def("choose", &GuardedEngine::choose)
        .def("regions", &GuardedEngine::regions);
}

}  // namespace fishcore
