#include <cinttypes>
#include <cstdio>
#include <exception>
#include <memory>
#include <stdexcept>
#include <tuple>

#include "bindings/bindings.h"
#include "long_proof/leaf_solver.h"
#include "long_proof/manager.h"

namespace fishcore {
namespace {

// _core.pyi says what these hold.
using FactsRow = std::tuple<Value, Value, Value, Value, Value, int, bool, Nodes>;
using JobRow = std::optional<std::tuple<Value, int, int>>;
using ResultRow = std::tuple<std::optional<Value>, bool, Value, int, Nodes>;

void check_two_players(const Position& position) {
    if (position.state().players != 2) throw std::invalid_argument("a long proof is for two players");
}

// A position's name in a store.
std::string key_of(const State& state) {
    std::array<char, 64> key{};
    std::snprintf(key.data(), key.size(), "%" PRIx64 " %" PRIx64 " %" PRIx64 " %d %d %c", state.free, state.penguins[0],
                  state.penguins[1], state.hand[0], state.hand[1], "AB"[state.turn]);
    return key.data();
}

std::unique_ptr<ProofManager> make_manager(const Position& root, bool outcome_only, const py::object& stored) {
    check_two_players(root);
    // The first use of exceptions on a thread takes memory, and aborts if that use is for a lack of it.
    [[maybe_unused]] const std::exception_ptr none = std::current_exception();
    const auto look_up = [&](const Position& position) {
        const auto [lower, upper, likely_lower, likely_upper, estimate, depth, split, nodes] =
            stored(key_of(position.state())).cast<FactsRow>();
        return Facts{{lower, upper, likely_lower, likely_upper}, estimate, depth, split, nodes};
    };
    return std::make_unique<ProofManager>(root, outcome_only, stored.is_none() ? ProofTree::Lookup{} : look_up);
}

py::list assign_jobs(ProofManager& manager, const std::vector<int>& idle, std::optional<Nodes> leaf_nodes) {
    py::list rows;
    for (const auto& [id, worker, node, job, budget] : manager.assign(idle, leaf_nodes)) {
        JobRow row;
        if (job.question) row = {job.question->beta, job.question->game, job.cut_logit};
        rows.append(py::make_tuple(id, worker, Position(node->position), row, budget));
    }
    return rows;
}

void finish_job(ProofManager& manager, int id, const std::optional<ResultRow>& row) {
    manager.finish(id, row ? std::apply([](auto... fields) { return JobResult{fields...}; }, *row) : JobResult{});
}

// A save is when memory runs out, and pybind11 crashes if it cannot allocate an object of a bound class.
py::list unsaved_rows(ProofManager& manager) {
    manager.is_finished();  // which may add to the line
    py::list rows;
    for (const ProofNode* node : manager.tree().take_unsaved()) {
        const auto& [own, estimate, depth, split, nodes] = node->facts;
        const auto row = py::reinterpret_steal<py::object>(Py_BuildValue(
            "s(iiiiiiiiiL)", key_of(node->state()).c_str(), node->bounds.lower, node->bounds.upper, own.lower,
            own.upper, own.likely_lower, own.likely_upper, estimate, depth, int{split}, static_cast<long long>(nodes)));
        if (!row) throw py::error_already_set();
        rows.append(row);
    }
    return rows;
}

py::tuple status_of(ProofManager& manager, Nodes nodes, double seconds, Nodes searched) {
    ProofManager::Status status = manager.status(searched);
    status.solution.nodes = nodes;
    status.solution.seconds = seconds;
    const auto [low, middle, high] = status.nodes_left;
    return py::make_tuple(reports_of({status.solution})[0], status.open_leaves, middle, std::pair{low, high});
}

std::unique_ptr<LeafSolver> make_leaf_solver(const Position& root, std::size_t bytes) {
    check_two_players(root);
    return std::make_unique<LeafSolver>(root, bytes);
}

// Like `tell`, it holds no object that would be freed without the GIL.
bool says_stop(py::handle stops) {
    const py::handle result = PyObject_CallNoArgs(stops.ptr());
    if (!result) throw py::error_already_set();
    const bool yes = result.is(py::handle(Py_True));
    result.dec_ref();
    return yes;
}

ResultRow solve_leaf(LeafSolver& solver, const Position& leaf, const JobRow& row, std::optional<Nodes> budget,
                     int threads, py::handle stops) {
    Job job;
    if (row) {
        const auto [beta, game, cut_logit] = *row;
        if (beta < -kInfinite || beta > kInfinite || game < kTheyAreFavoured || game > kWeAreFavoured)
            throw std::invalid_argument("the question is out of range");
        job = {Question{beta, static_cast<Relaxation>(game)}, cut_logit};
    }
    if (leaf.is_over() || !solver.is_for(leaf)) throw std::invalid_argument("that is no leaf of this proof");
    if (budget.value_or(1) < 1 || threads < 1 || threads > LeafSolver::kMostThreads)
        throw std::invalid_argument("a limit is out of range");
    const Unlocked unlocked;
    const Nodes nodes = std::min(budget.value_or(kNoNodeLimit), kNoNodeLimit);
    const JobResult result = solver.solve(leaf, job, nodes, threads, [&] {
        bool stop = false;
        unlocked.check_signals();
        unlocked.with_gil([&] { stop = says_stop(stops); });
        return stop;
    });
    return {result.bound, result.ran_over, result.estimate, result.depth, result.nodes};
}

}  // namespace

void bind_long_proof(py::module_& module) {
    py::class_<ProofManager>(module, "ProofManager", py::module_local(), py::is_final())
        .def(py::init(&make_manager))
        .def("is_finished", &ProofManager::is_finished)
        .def("assign", &assign_jobs)
        .def("finish", &finish_job)
        .def("pointless", &ProofManager::pointless)
        .def("unsaved", &unsaved_rows)
        .def("work_inputs", [](ProofManager& manager, Nodes searched) { return manager.work_signs(searched).inputs(); })
        .def("status", &status_of);
    py::class_<LeafSolver>(module, "LeafSolver", py::module_local(), py::is_final())
        .def(py::init(&make_leaf_solver))
        .def("solve", &solve_leaf);
}

}  // namespace fishcore
