#include "engine/move_choice.h"

#include "engine/anytime_search.h"
#include "engine/forecast.h"
#include "solve/proof_cost.h"

namespace fishcore {
namespace {

// Shares of the call's limits.
constexpr double kTrial = 0.1;  // shows how fast this machine is
constexpr double kProofForTwo = 0.6;
constexpr double kProofForMore = 0.3;

constexpr Nodes kGraphNodes = 1'000'000;  // it plays better than the alpha-beta; about this much fits its usual table
constexpr Nodes kTrialNodes = 2000;
constexpr double kProofsPerEstimate = 30;  // in nodes: a better guess saves little

bool may_prove(const SearchOptions& options, double cost) {
    return !options.depth && !options.skill.careless() && cost < static_cast<double>(options.nodes);
}

Move choose_for_two(Tables& tables, const State& state, const SearchOptions& options, const Listener& listener) {
    AnytimeSearch search(tables, state, state.turn, options.skill);
    SearchController controller(options, listener,
                                [&] { return Solutions{controller.with_effort(search.solution())}; });
    search.evaluate_root(controller);
    search.allow_graph(options.skill.careless() ? 0 : kGraphNodes);
    const int depth = options.depth.value_or(2 * kCells);
    if (const double cost = predicted_proof_nodes(state); may_prove(options, cost)) {
        search.deepen_to(controller, depth, [&] {
            return static_cast<double>(controller.nodes()) > cost / kProofsPerEstimate ||
                   controller.seconds() > kTrial * options.seconds;
        });
        if (cost < controller.affordable_nodes()) search.prove(controller, {Goal::kMove}, kProofForTwo);
    }
    if (!search.has_reached({Goal::kMove})) search.deepen_to(controller, depth);
    search.conclude(controller);
    controller.report();
    return search.solution().line[0];
}

// A win against a coalition is a win. Failing that, everyone is taken to play for themselves.
Move choose_for_more(Tables& tables, const State& state, const SearchOptions& options, const Listener& listener) {
    Solution known;
    SearchController controller(options, listener, [&] { return Solutions{controller.with_effort(known)}; });
    AnytimeSearch search(tables, state, state.turn);
    search.evaluate_root(controller);
    known = search.solution(false);
    if (const double cost = predicted_probe_nodes(state, 0); may_prove(options, cost)) {
        const Aim win{Goal::kOutcome, 1};
        search.prove(controller, win, kTrial, kTrialNodes);
        if (cost < controller.affordable_nodes()) search.prove(controller, win, kProofForMore);
        known = search.solution(false);
    }
    if (known.lower <= 0) {
        forecast_position(tables, state, state.turn, controller, known);
        tables.trees.reset();  // they have the errors of this call's skill
    }
    controller.report();
    return known.line[0];
}

}  // namespace

Move choose_move(Tables& tables, const State& state, const SearchOptions& options, const Listener& listener) {
    return (state.players == 2 ? choose_for_two : choose_for_more)(tables, state, options, listener);
}

}  // namespace fishcore
