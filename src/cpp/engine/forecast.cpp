#include "engine/forecast.h"

#include <cmath>

#include "engine/anytime_search.h"
#include "engine/confidence.h"

namespace fishcore {
namespace {

constexpr Nodes kNodesPerReading = 50'000;  // the trees can be read only while they rest

// Searches to the end of the call. `read` is given the result so far now and then, and at least once.
void grow_trees(Tables& tables, const State& state, const std::vector<Move>& compared, SearchController& controller,
                const std::function<void(const std::vector<MoveForecast>&)>& read) {
    const SearchOptions& options = controller.options();
    tables.proof.two_players.clear();
    tables.proof.paranoid.clear();
    const MctsOptions wanted{options.depth.value_or(kCells), tables.capacity / 2, options.threads, options.skill,
                             compared};
    Mcts& mcts = tables.trees && tables.trees->is_about(state, wanted)
                     ? *tables.trees
                     : tables.trees.emplace(tables.play, state, wanted);
    const auto grow = [&] { mcts.grow(controller.pool()); };
    bool finished = controller.run_for(kNodesPerReading, grow);
    // However early the call ends, every move is evaluated. Private regions can make that take more nodes.
    for (Nodes nodes = kMaxMoves + 1; mcts.forecasts().empty(); nodes *= 2)
        finished = controller.run_overtime(nodes, grow);
    read(mcts.forecasts());
    while (!finished && !controller.is_over()) {
        finished = controller.run_for(kNodesPerReading * options.threads, grow);
        read(mcts.forecasts());
    }
}

// The bounds are those of `state`.
Solution solution_of(const MoveForecast& forecast, Tables& tables, const State& state, int player) {
    Solution found = AnytimeSearch(tables, state, player).solution();
    found.line = forecast.line;
    set_estimate(found, static_cast<Value>(std::lround(forecast.margins[player])),
                 tables.play.networks.tree_error[state.players - 2].of(state, forecast.doublings()));
    set_chances(found, forecast.chances, state.players, player);
    found.depth = static_cast<int>(forecast.line.size());
    return found;
}

}  // namespace

void forecast_position(Tables& tables, const State& state, int player, SearchController& controller, Solution& known) {
    grow_trees(tables, state, {}, controller, [&](const std::vector<MoveForecast>& forecasts) {
        known = solution_of(*std::ranges::max_element(forecasts, {}, &MoveForecast::votes), tables, state, player);
    });
}

Solutions forecast_moves(Tables& tables, const State& state, int player, const Selection& selection,
                         const SearchOptions& options, const Listener& listener) {
    Solutions known;
    Listener once_known{listener.poll, {}};
    SearchController controller(options, once_known, [&known] { return known; });
    grow_trees(tables, state, selection.moves, controller, [&](const std::vector<MoveForecast>& forecasts) {
        float visits = 0;
        for (const MoveForecast& forecast : forecasts) visits += forecast.visits;
        known.clear();
        for (const MoveForecast& forecast : forecasts) {
            const State after = state.played(forecast.line[0], tables.solo.ice);
            Solution& found = known.emplace_back(solution_of(forecast, tables, after, player));
            found.nodes = static_cast<Nodes>(static_cast<double>(controller.nodes()) * forecast.visits / visits);
            found.visited = static_cast<Nodes>(static_cast<double>(controller.visited()) * forecast.visits / visits);
            found.seconds = controller.seconds() * forecast.visits / visits;
        }
        std::ranges::stable_sort(known, std::greater(), [player](const Solution& found) {
            return std::pair{found.chances[player], found.expected};
        });
        known.resize(std::min<std::size_t>(known.size(), selection.top));
        once_known.progress = listener.progress;
        controller.report();
    });
    return known;
}

}  // namespace fishcore
