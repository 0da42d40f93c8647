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

std::unique_ptr<ProofManager> make_manager(const Position& root, bool outcome_only, const py::object& stored) {
    check_two_players(root);
    const auto look_up = [&](const Position& position) {
        const auto [lower, upper, likely_lower, likely_upper, estimate, depth, split, nodes] =
            stored(position).cast<FactsRow>();
        for (const Value value : {lower, upper, likely_lower, likely_upper, estimate, depth}) {
            if (value < -kInfinite || value > kInfinite) throw std::invalid_argument("a value is out of range");
        }
        if (depth < 0 || nodes < 0 || nodes > kNoNodeLimit || (split && position.is_over()))
            throw std::invalid_argument("a position's facts are impossible");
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

py::list unsaved_rows(ProofManager& manager) {
    manager.is_finished();  // which may add to the line
    py::list rows;
    for (const ProofNode* node : manager.tree().take_unsaved()) {
        const auto& [own, estimate, depth, split, nodes] = node->facts;
        const FactsRow facts{own.lower, own.upper, own.likely_lower, own.likely_upper, estimate, depth, split, nodes};
        rows.append(py::make_tuple(Position(node->position), node->bounds.lower, node->bounds.upper, facts));
    }
    return rows;
}

py::tuple status_of(ProofManager& manager, Nodes nodes, double seconds) {
    ProofManager::Status status = manager.status();
    status.solution.nodes = nodes;
    status.solution.seconds = seconds;
    return py::make_tuple(reports_of({status.solution})[0], status.open_leaves, status.nodes_left);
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
        .def("status", &status_of);
    py::class_<LeafSolver>(module, "LeafSolver", py::module_local(), py::is_final())
        .def(py::init(&make_leaf_solver))
        .def("solve", &solve_leaf);
}

}  // namespace fishcore
