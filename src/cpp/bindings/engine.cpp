#include "engine/engine.h"

#include <atomic>
#include <stdexcept>

#include "bindings/bindings.h"
#include "bindings/engine_pool.h"
#include "board/position.h"

namespace fishcore {
namespace {

constexpr int kMaxThreads = 1024;

constinit EnginePool engine_pool;

std::vector<int> codes_of(const std::vector<Move>& moves) {
    std::vector<int> codes(moves.size());
    std::ranges::transform(moves, codes.begin(), code_of);
    return codes;
}

py::tuple report_of(const Solution& found) {
    return py::make_tuple(codes_of(found.line), found.exact, found.margin, found.lower, found.upper, found.depth,
                          found.nodes);
}

// Holds no object that would be freed, without the GIL, if Python ended this thread during the call.
void tell(py::handle progress, const Solution& found) {
    const py::handle report = report_of(found).release();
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

// An engine that refuses to be entered twice, from another thread or from its own progress callable.
class GuardedEngine {
  public:
    explicit GuardedEngine(std::size_t bytes) : engine_(engine_pool.take(bytes)) {}
    GuardedEngine(const GuardedEngine&) = delete;
    GuardedEngine& operator=(const GuardedEngine&) = delete;
    ~GuardedEngine() {
        if (!busy_) engine_pool.keep(std::move(engine_));  // busy only if a fork left its search behind
    }

    py::tuple solve(const Position& position, int player, std::optional<double> seconds, std::optional<int> depth,
                    std::optional<Nodes> nodes, int threads, bool outcome_only, const py::object& progress) {
        if (player < 0 || player >= position.state().players) throw std::invalid_argument("no such player");
        const SearchOptions options = options_of(seconds, depth, nodes, threads);
        const Goal goal = outcome_only ? Goal::kOutcome : Goal::kLine;
        return report_of(run(
            [&](const Listener& listener) {
                return engine_->solve(position.state(), position.ice(), player, options, goal, listener);
            },
            progress));
    }

    int choose(const Position& position, std::optional<double> seconds, std::optional<int> depth,
               std::optional<Nodes> nodes, int threads, std::optional<std::uint64_t> seed, Value skill) {
        if (position.is_over()) throw std::invalid_argument("the game is over");
        if (skill < 0 || skill > kCells * kFish) throw std::invalid_argument("blur is out of range");
        SearchOptions options = options_of(seconds, depth, nodes, threads);
        if (seed) options.skill = {*seed, std::max(skill, Skill::kSlight)};
        return code_of(run([&](const Listener& listener) {
            return engine_->choose(position.state(), position.ice(), options, listener);
        }));
    }

    py::list regions(const Position& position) {
        if (position.state().placing()) throw std::invalid_argument("there are no regions until placing has ended");
        py::list rows;
        for (const RegionReport& report : run([&](const Listener& listener) {
                 return engine_->regions(position.state(), position.ice(), listener);
             })) {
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
    std::invoke_result_t<Call, Listener> run(Call call, py::handle progress = Py_None) {
        if (busy_.exchange(true)) throw std::runtime_error("this solver is already searching");
        const struct Leave {
            std::atomic<bool>& busy;
            ~Leave() { busy = false; }
        } leave{busy_};
        const Unlocked unlocked;
        Listener listener{[&] { unlocked.check_signals(); }, {}};
        if (!progress.is_none()) {
            listener.progress = [&](const Solution& found) { unlocked.with_gil([&] { tell(progress, found); }); };
        }
        return call(listener);
    }

    std::unique_ptr<Engine> engine_;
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
