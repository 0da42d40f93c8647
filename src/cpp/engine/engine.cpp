#include "engine/engine.h"

#include "engine/analysis.h"
#include "engine/forecast.h"
#include "engine/move_choice.h"

namespace fishcore {
namespace {

constexpr std::size_t kKeptSearches = 512;  // several analyses, or every position of a few games
static_assert(kKeptSearches > kMaxMoves);

// Each move takes a free floe.
int most_moves_left(const State& state) {
    return count(state.placing() ? state.free : reach(state.all_penguins(), state.free));
}

}  // namespace

void Engine::forget() {
    searches_.clear();
    tables_.forget();
}

// Emptying large tables takes time, which comes out of `options`.
void Engine::prepare(const State& state, const Ice& ice, SearchOptions& options, bool for_proofs) {
    const SearchLimits clock;
    if (options.depth && *options.depth >= most_moves_left(state)) options.depth.reset();  // that asks for the proof
    if (!tables_.is_for(state, ice)) forget();
    if (for_proofs) {
        tables_.prepare(state, ice);
    } else {
        tables_.prepare_ice(state, ice);
    }
    options.seconds = std::max(options.seconds - clock.seconds(), 0.0);
}

AnytimeSearch& Engine::search_of(const State& state, int player) {
    const auto kept =
        std::ranges::find_if(searches_, [&](const AnytimeSearch& search) { return search.is_about(state, player); });
    if (kept != searches_.end()) {
        searches_.splice(searches_.begin(), searches_, kept);
        return *kept;
    }
    if (searches_.size() == kKeptSearches) searches_.pop_back();
    return searches_.emplace_front(tables_, state, player);
}

Solution Engine::solve(const State& state, const Ice& ice, int player, SearchOptions options, Goal goal,
                       const Listener& listener) {
    prepare(state, ice, options);
    std::optional<AnytimeSearch> by_depth;
    AnytimeSearch& search = options.depth ? by_depth.emplace(tables_, state, player) : search_of(state, player);
    SearchController controller(options, listener,
                                [&] { return Solutions{controller.with_effort(search.solution())}; });
    search.evaluate_root(controller);
    if (options.depth) {
        search.deepen_to(controller, *options.depth);
    } else {
        search.advance(controller, {goal});
    }
    search.conclude(controller);
    return controller.known().front();
}

Solutions Engine::analyze(const State& state, const Ice& ice, int player, const Selection& selection,
                          SearchOptions options, Goal goal, const Listener& listener) {
    prepare(state, ice, options);
    std::list<AnytimeSearch> by_depth;
    Analysis analysis(goal, selection.top);
    for (const Move move : selection.moves) {
        const State after = state.played(move, ice);
        analysis.add(move, options.depth ? by_depth.emplace_back(tables_, after, player) : search_of(after, player));
    }
    SearchController controller(options, listener, [&analysis] { return analysis.solutions(); });
    analysis.run(controller);
    controller.report();
    return controller.known();
}

Solution Engine::forecast(const State& state, const Ice& ice, int player, SearchOptions options,
                          const Listener& listener) {
    prepare(state, ice, options, false);
    AnytimeSearch unsearched(tables_, state, player);
    Solution known;
    SearchController controller(options, listener, [&] { return Solutions{controller.with_effort(known)}; });
    unsearched.evaluate_root(controller);
    known = unsearched.solution(false);
    if (!known.exact) forecast_position(tables_, state, player, controller, known);
    controller.report();
    return controller.known().front();
}

Solutions Engine::forecast(const State& state, const Ice& ice, int player, const Selection& selection,
                           SearchOptions options, const Listener& listener) {
    if (selection.moves.empty()) return {};
    prepare(state, ice, options, false);
    return forecast_moves(tables_, state, player, selection, options, listener);
}

Move Engine::choose(State state, const Ice& ice, SearchOptions options, const Listener& listener) {
    if (!state.skip_stuck(ice)) return kNoMove;
    const Moves moves = state.moves(ice);
    if (moves.size() == 1 && !listener.progress) return moves[0];
    if (moves.size() == 1) options.depth = 1;  // just enough for a report
    // However careless, a player looks at every move.
    if (options.skill.careless())
        options.nodes = std::max<Nodes>(options.nodes, (3 + nodes_per_pass(state.free)) * Nodes{moves.size() + 1});
    prepare(state, ice, options);
    return choose_move(tables_, state, options, listener);
}

template <class Look>
auto Engine::without_search(const State& state, const Ice& ice, Look look) {
    forget();  // the guess at a large catch would depend on the positions before
    tables_.prepare_ice(state, ice);
    SearchLimits none;
    SearchThread thread(none, 0);
    SoloSolver solo(tables_.solo, thread);
    return look(solo);
}

Evaluation Engine::evaluate(const State& state, const Ice& ice, int player) {
    return without_search(
        state, ice, [&](SoloSolver& solo) { return fishcore::evaluate(state, player, tables_.play, solo, false); });
}

std::vector<float> Engine::policy(const State& state, const Ice& ice) {
    if (!state.can_move(state.turn, ice)) return {};
    return without_search(state, ice, [&](SoloSolver& solo) { return policy_of(state, tables_.play, solo); });
}

std::vector<RegionReport> Engine::regions(const State& state, const Ice& ice, SearchOptions options,
                                          const Listener& listener) {
    prepare(state, ice, options, false);
    SearchController controller(options, listener);
    SoloSolver solo(tables_.solo, controller.pool().main());
    std::vector<RegionReport> reports;
    for (Region rest{reach(state.all_penguins(), state.free), state.all_penguins()}; rest.floes != 0;) {
        const Region region = take_region(rest);
        const bool is_private =
            std::ranges::any_of(state.penguins, [&](Bitboard penguins) { return (region.penguins & ~penguins) == 0; });
        reports.push_back({region, is_private ? std::optional(solo.first_catch(region)) : std::nullopt});
    }
    controller.run_for(kNoNodeLimit, [&] {
        for (bool open = true; std::exchange(open, false);) {
            for (auto& [region, best] : reports) {
                if (!best || best->exact()) continue;
                solo.improve(*best);
                open = true;
            }
        }
    });
    return reports;
}

}  // namespace fishcore
