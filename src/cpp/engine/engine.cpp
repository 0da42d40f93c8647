#include "engine/engine.h"

#include "engine/search_controller.h"

namespace fishcore {

// Emptying large tables takes time. Returns the limits that are left.
SearchOptions Engine::prepare(const State& state, const Ice& ice, SearchOptions options) {
    const SearchLimits clock;
    tables_.prepare(state, ice);
    options.seconds = std::max(options.seconds - clock.seconds(), 0.0);
    return options;
}

Solution Engine::solve(State state, const Ice& ice, int player, const SearchOptions& options, Goal goal,
                       const Listener& listener) {
    if (!state.skip_stuck(ice)) {
        const Value margin = state.margin(player);
        return {.line = {}, .exact = true, .margin = margin, .lower = margin, .upper = margin};
    }
    return SearchController(tables_, state, player, prepare(state, ice, options), goal, listener).solve();
}

Move Engine::choose(State state, const Ice& ice, const SearchOptions& options, const Listener& listener) {
    if (!state.skip_stuck(ice)) return kNoMove;
    if (const Moves moves = state.moves(ice); moves.size() == 1) return moves[0];
    return SearchController(tables_, state, state.turn, prepare(state, ice, options), Goal::kMove, listener).choose();
}

std::vector<RegionReport> Engine::regions(const State& state, const Ice& ice, const Listener& listener) {
    tables_.prepare(state, ice);
    SearchLimits limits(listener.poll);
    SearchThread thread(limits, 0);
    SoloSolver solo(tables_.solo, thread);
    std::vector<RegionReport> reports;
    for (Region rest{reach(state.all_penguins(), state.free), state.all_penguins()}; rest.floes != 0;) {
        const Region region = take_region(rest);
        const bool is_private =
            std::ranges::any_of(state.penguins, [&](Bitboard penguins) { return (region.penguins & ~penguins) == 0; });
        reports.push_back({region, is_private, {}});
        if (is_private) reports.back().route = solo.route(region.floes, region.penguins);
    }
    return reports;
}

}  // namespace fishcore
