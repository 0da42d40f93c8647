// crosscheck SEED POSITIONS FLOES THREADS: compares the engine with a plain search on random positions of every kind
// that have up to FLOES free floes. Prints the engine's total node count, or the first disagreement with status 1.
// Positions big enough to be shared between threads are too big for the plain search, and are compared with one thread.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>

#include "endgame/articulation.h"
#include "engine/engine.h"
#include "nn/layer.h"
#include "plain.h"
#include "positions.h"
#include "solve/two_player_search.h"

namespace fishcore::checks {
namespace {

// What a SoloSolver needs.
class Lone {
  public:
    explicit Lone(const Ice& ice, Nodes nodes = kNoNodeLimit) {
        table_.ice = ice;
        table_.catches.open();
        limits_.allow(kNoTimeLimit, nodes);
    }
    SoloSolver solo() { return {table_, thread_}; }

  private:
    SoloTable table_{std::size_t{1} << 20};
    SearchLimits limits_;
    SearchThread thread_{limits_, 0};
};

class Checker {
  public:
    explicit Checker(int threads) : threads_(threads) {}

    Nodes nodes = 0;
    const char* fault = nullptr;

    void check(const Case& made, Nodes few_nodes) {
        plain_.start(made.ice, made.player);
        const Value truth = true_margin(made, made.state);
        const auto solve = [&](Engine& engine, Goal goal, Nodes limit) {
            Solution found =
                engine.solve(made.state, made.ice, made.player, {.nodes = limit, .threads = threads_}, goal);
            nodes += found.nodes;
            require(found.lower <= truth && truth <= found.upper, "bounds");
            check_move(made, found);
            return found;
        };
        Engine fresh(kRoomy);
        solve(fresh, Goal::kLine, few_nodes);
        const Solution outcome = solve(fresh, Goal::kOutcome, kNoNodeLimit);
        require(outcome.lower > 0 || outcome.upper < 0 || outcome.lower == outcome.upper, "outcome left open");
        for (Engine* engine : {&fresh, &kept_, is_large(made) ? &tight_ : &cramped_})
            check_line(made, solve(*engine, Goal::kLine, kNoNodeLimit), truth);
        if (made.alone) check_catch_bounds(made, truth);
        check_first_report(made, truth);
        check_replies(made);
        check_claim(made);
        if (!made.alone && made.state.players == 2 && !made.state.placing() && count(made.state.free) <= 11)
            check_relaxed(made);
        if (!made.alone && made.state.players == 2 && !made.state.placing()) check_thresholds(made, truth);
    }

    // Whatever an attacker leaves out, its success is true, and its failure misleads no later search.
    void check_thresholds(const Case& made, Value truth) {
        const State& state = made.state;
        const Value best = (state.turn == made.player ? truth : -truth) - state.margin(state.turn);
        if (!state.can_move(state.turn, made.ice)) return;
        Tables tables(kRoomy);
        tables.prepare(state, made.ice);
        SearchLimits endless;
        SearchThread thread(endless, 0);
        ProofContext context(tables.proof, thread);
        const auto test = [&](Probe probe) { return TwoPlayerSearch(context).test(Node::of(state), probe); };
        for (const int threshold : {0, 2 * kLogUnit, 6 * kLogUnit}) {
            for (const Value beta : {best, best + 1}) {
                const Value low = test({kTheyAreFavoured, beta, 0, threshold});
                const Value high = test({kWeAreFavoured, beta, 0, threshold});
                require((low < beta || low <= best) && (high >= beta || high >= best), "bound with a threshold");
            }
        }
        require(test({kReal, best, 0}) == best && test({kReal, best + 1, 0}) == best, "margin after thresholds");
    }

    // Progress may be reported before the root has been evaluated.
    void check_first_report(const Case& made, Value truth) {
        Tables tables(kRoomy);
        tables.prepare_ice(made.state, made.ice);
        const Solution found = AnytimeSearch(tables, made.state, made.player).solution();
        require(std::abs(found.expected - truth) <= found.error, "error before any evaluation");
        require(std::abs(std::reduce(found.chances.begin(), found.chances.end()) - 1) < 1e-3F, "sum of the chances");
    }

    // The kept table answers probes about these at once, often without a move.
    void check_replies(Case made) {
        if (!made.state.skip_stuck(made.ice)) return;
        const Moves moves = made.state.moves(made.ice);
        made.state.play(moves[static_cast<int>(nodes % moves.size())], made.ice);
        for (int call = 0; call < 3; ++call)
            check_move(made, kept_.solve(made.state, made.ice, made.player, {.nodes = 150}, Goal::kLine));
    }

    // A proven win or draw overrules the estimate's favourite, however poor that is.
    void check_claim(Case made) {
        if (!made.state.skip_stuck(made.ice)) return;
        Tables tables(kRoomy);
        tables.prepare(made.state, made.ice);
        SearchLimits endless;
        ThreadPool pool(endless, 1);
        Proof proof(made.state, made.ice, made.player);
        RootSolver(pool, tables.proof, proof).find_outcome(0);
        const Move favourite = made.state.moves(made.ice)[0];
        check_move(made, {.line = {proof.move(favourite)}, .lower = proof.lower(), .upper = proof.upper()});
    }

    // A slip in a relaxed game seldom changes a margin, so their own values are checked, whatever is expected.
    void check_relaxed(const Case& made) {
        const State& state = made.state;
        const Node node = Node::of(state);
        Tables tables(kRoomy);
        tables.prepare(state, made.ice);
        SearchLimits endless;
        SearchThread thread(endless, 0);
        ProofContext context(tables.proof, thread);
        TwoPlayerSearch search(context);
        for (const Relaxation game : {kTheyPass, kWePass}) {
            plain_.start(made.ice, state.turn, game == kWePass ? state.turn : state.turn ^ 1);
            const Value truth = plain_.margin(state) - state.margin(state.turn);
            const bool earned = ((game == kWePass ? node.ours : node.theirs) & ~live_in(node, context.solo)) != 0;
            const Relaxation favoured = game == kWePass ? kWeAreFavoured : kTheyAreFavoured;
            for (const int cut_logit : {-kLogUnit, kLogUnit}) {
                tables.proof.two_players.clear();
                tables.proof.two_players.open();
                // Parts of the position are met first in games without passes, as they can be in a longer search.
                for (Region rest{node.free(), node.mover | node.rival}; rest.floes != 0;) {
                    const Node part = node.part(take_region(rest).floes, 0);
                    for (Value beta = -4 * kFish; beta <= 4 * kFish; beta += kFish) {
                        search.test(part, {kReal, beta, 0});
                        search.test(part.passed(), {kReal, beta, 0});
                    }
                }
                for (const Value beta : {truth, truth + 1})
                    require(search.test(node, {earned ? favoured : game, beta, cut_logit}) == truth, "relaxed game");
            }
        }
    }

    // Wherever the search for a hard catch stops, the bounds from its routes must hold. The truth comes from a search
    // that does not use them, and the second player gets a small fight of its own.
    void check_route_bounds(Region region, const Ice& ice, bool contested) {
        const Bitboard fight = contested ? Bitboard{7} : 0;
        const Bitboard apart = contested ? ~Bitboard{0x1f1f} : ~Bitboard{0};
        State state{.free = (region.floes & apart) | (fight << 1), .penguins = {region.penguins & apart}};
        if (contested) state.penguins = {(state.penguins[0] & (state.penguins[0] - 1)) | bit(0), bit(8) << 1};
        Tables tables(kRoomy);
        tables.prepare(state, ice);
        SearchLimits limits;
        limits.allow(kNoTimeLimit, 20'000);
        SearchThread thread(limits, 0);
        ProofContext context(tables.proof, thread);
        Engine engine(kRoomy);
        try {
            for (int call = 0; call < 4 && state.can_move(0, ice); ++call) {
                const Solution found = engine.solve(state, ice, 0, {.nodes = 250}, Goal::kLine);
                require(TwoPlayerSearch(context).test(Node::of(state), {kReal, found.lower, 0}) >= found.lower,
                        "lower bound from routes");
                require(TwoPlayerSearch(context).test(Node::of(state), {kReal, found.upper + 1, 0}) <= found.upper,
                        "upper bound from routes");
            }
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): too hard to check
        }
    }

    void check_catch(const Case& made) {
        plain_.start(made.ice, 0);
        check_catch_bounds(made, plain_.margin(made.state));
    }

    // Corners where a penguin must wait for one from the hub to pass. Random ice seldom has them.
    void check_waiting_corners() {
        Ice ice;
        for (int cell = 0; cell < kCells; ++cell) ice.set(cell, 1);
        for (const auto [floes, penguins, hub] :
             {std::array<Bitboard, 3>{0x3030202818101020, 0x800100000000000, 0x30000000000000},
              std::array<Bitboard, 3>{0x340c0808100000, 0x1000200000000000, 0x80000000000}}) {
            plain_.start(ice, 0);
            const Value best = plain_.margin({.free = floes, .penguins = {penguins}});
            require(Lone(ice).solo().test_with_hub({floes, penguins}, hub, best) >= best, "waiting corner");
        }
    }

    // The route must take the best catch, and no hub relaxation may rule it out.
    void check_large(Region region, const Ice& ice) {
        Lone lone(ice, 3000);
        try {
            const Value best = lone.solo().best(region.floes, region.penguins);
            Value taken = 0;
            for (const Move move : lone.solo().route(region.floes, region.penguins)) taken += ice.worth_at(move.to);
            require(taken == best, "large route");
            for (const int size : {12, 18, 24}) {
                const Bitboard hub = hub_in(region, size, 0);
                require(lone.solo().test_with_hub(region, hub, best) >= best, "large hub relaxation");
            }
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): a sanitizer has seen that much
        }
    }

  private:
    static constexpr std::size_t kRoomy = std::size_t{16} << 20;

    static bool is_large(const Case& made) { return count(made.state.free) > (made.state.players == 2 ? 17 : 14); }

    Value true_margin(const Case& made, const State& state) {
        if (!is_large(made)) return plain_.margin(state);
        return Engine(kRoomy).solve(state, made.ice, made.player, {}, Goal::kLine).margin;
    }

    void require(bool holds, const char* what) {
        if (!holds && fault == nullptr) fault = what;
    }

    // The move keeps whatever is proven: the margin, a win or a draw.
    void check_move(const Case& made, const Solution& found) {
        State state = made.state;
        if (!state.skip_stuck(made.ice)) return require(found.line.empty(), "move after the end");
        if (found.line.empty() || !state.moves(made.ice).contains(found.line[0])) return require(false, "illegal move");
        const int side = state.turn == made.player ? 1 : -1;
        const Value sure = side * (side > 0 ? found.lower : found.upper);
        if (sure < 0 && found.lower != found.upper) return;
        require(side * true_margin(made, state.played(found.line[0], made.ice)) >= sure,
                "move gives a proven result away");
    }

    void check_line(const Case& made, const Solution& found, Value truth) {
        require(found.exact && found.margin == truth, "margin");
        State state = made.state;
        for (const Move move : found.line) {
            if (!state.skip_stuck(made.ice) || !state.moves(made.ice).contains(move))
                return require(false, "illegal line");
            state = state.played(move, made.ice);
        }
        require(!state.skip_stuck(made.ice) && state.margin(made.player) == truth, "end of the line");
    }

    // The search asks for upper bounds only in large regions, so small ones are checked here.
    void check_catch_bounds(const Case& made, Value truth) {
        const State& state = made.state;
        const Value best = (made.player == 0 ? truth : -truth) - state.margin(0);
        const Region all{reach(state.penguins[0], state.free), state.penguins[0]};
        Value upper = 0;
        for (Region rest = all; rest.floes != 0;)
            upper +=
                articulation_bound(HubRelaxation::of(take_region(rest), 0), made.ice, [](Region) { return kInfinite; });
        require(upper >= best, "articulation bound");

        Lone lone(made.ice);
        require(lone.solo().best(all.floes, all.penguins) == best, "catch");
        for (int size = 1; size < count(all.floes); ++size) {
            const Bitboard scattered = Key<2>{{all.floes, bit(size)}}.hash() & (all.floes | all.penguins);
            for (const Bitboard hub : {hub_in(all, size, size), scattered, scattered & hub_in(all, size, 0)})
                require(lone.solo().test_with_hub(all, hub, best) >= best, "hub relaxation");
        }
    }

    int threads_;
    Plain plain_;
    Engine kept_{kRoomy};
    Engine tight_{kRoomy / 16};
    Engine cramped_{2048};  // a few dozen entries, constantly overwritten
};

}  // namespace
}  // namespace fishcore::checks

int main(int count, char** words) {
    using namespace fishcore::checks;
    if (count != 5) return 2;
    PositionMaker maker(std::stoull(words[1]));
    Checker checker(std::stoi(words[4]));
    checker.check_waiting_corners();
    for (const Case& made : {zugzwang_aside(), zugzwang_next()}) checker.check_relaxed(made);
    for (const int fish : {6, 8, 9, 10}) checker.check(sacrifice(fish), 1);
    for (int number = 0; number < std::stoi(words[2]); ++number) {
        const Case made = maker.next(std::stoi(words[3]));
        checker.check(made, 1 << maker.below(9));
        if (number % 16 == 0) {
            Case opening = maker.opening();
            checker.check(opening, 1 << maker.below(9));
            opening.state.hand[0] ^= 3;  // the kept table must tell one penguin in hand from two
            checker.check(opening, 1);
        }
        checker.check_catch(maker.crossroads());
        checker.check_relaxed(maker.islands());
        if (made.alone) checker.check_large(maker.large_region(), made.ice);
        if (made.alone) checker.check_route_bounds(maker.large_region(), made.ice, number % 2 == 0);
        if (checker.fault == nullptr) continue;
        std::printf("position %d of seed %s: wrong %s\n", number, words[1], checker.fault);
        return 1;
    }
    std::printf("all agree, in %lld nodes\n", static_cast<long long>(checker.nodes));
}
