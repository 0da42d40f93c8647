#include "search/engine.h"

#include "search/inquiry.h"

namespace fishcore {

// Emptying large tables takes time. Returns the limits that are left.
Limits Engine::prepare(const State& state, const Ice& ice, Limits limits) {
    const Budget clock;
    tables_.prepare(state, ice);
    limits.seconds = std::max(limits.seconds - clock.seconds(), 0.0);
    return limits;
}

Solution Engine::solve(State state, const Ice& ice, int player, const Limits& limits, Goal goal,
                       const Listener& listener) {
    if (!state.skip_stuck(ice)) {
        const Value margin = state.margin(player);
        return {.line = {}, .exact = true, .margin = margin, .lower = margin, .upper = margin};
    }
    return Inquiry(tables_, state, player, prepare(state, ice, limits), goal, listener).solve();
}

Move Engine::choose(State state, const Ice& ice, const Limits& limits, const Listener& listener) {
    if (!state.skip_stuck(ice)) return kNoMove;
    if (const Moves moves = state.moves(ice); moves.size() == 1) return moves[0];
    return Inquiry(tables_, state, state.turn, prepare(state, ice, limits), Goal::kMove, listener).choose();
}

std::vector<RegionReport> Engine::regions(const State& state, const Ice& ice, const Listener& listener) {
    tables_.prepare(state, ice);
    Budget budget(listener.poll);
    Worker worker(tables_, budget, 0);
    std::vector<RegionReport> reports;
    for (Region rest{reach(state.all_penguins(), state.free), state.all_penguins()}; rest.floes != 0;) {
        const Region region = take_region(rest);
        const bool is_private =
            std::ranges::any_of(state.penguins, [&](Cells penguins) { return (region.penguins & ~penguins) == 0; });
        reports.push_back({region, is_private, {}});
        if (is_private) reports.back().route = worker.catcher.route(region.floes, region.penguins);
    }
    return reports;
}

}  // namespace fishcore
