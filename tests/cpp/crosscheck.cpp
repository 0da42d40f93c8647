// crosscheck SEED POSITIONS FLOES THREADS: compares the engine with a plain search on random positions of every kind
// that have up to FLOES free floes. Prints the engine's total node count, or the first disagreement with status 1.
// Positions big enough to be shared between threads are too big for the plain search, and are compared with one thread.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

#include "endgame/ceiling.h"
#include "plain.h"
#include "search/engine.h"

namespace fishcore::checks {
namespace {

struct Case {
    State state;
    Ice ice;
    int player = 0;
    bool alone = false;
};

class Dealer {
  public:
    explicit Dealer(std::uint64_t seed) : random_(seed) {}

    int below(int limit) { return static_cast<int>(random_() % limit); }

    // Runs of positions share their fish, so that a kept table is really used again.
    // Some differ from the one before only in the scores or the turn.
    Case next(int floes) {
        if (dealt_ == 0 || below(3) != 0) return last_ = fresh(floes);
        last_.state.score[below(last_.state.players)] = below(6) * kFish;
        if (below(4) == 0) last_.state.turn = last_.state.after(last_.state.turn);
        return last_;
    }

    // One player on ragged ice: too much for the plain search, and enough for a sketch with many corners.
    Region large_region() {
        Cells cells = 0;
        for (int cell = 0; cell < kCells; ++cell) cells |= below(8) < 5 ? only(cell) : 0;
        Cells penguins = 0;
        for (int i = below(kMaxPenguins); i < kMaxPenguins; ++i) penguins |= any_of(cells ^ penguins);
        return {reach(penguins, cells ^ penguins), penguins};
    }

  private:
    Case fresh(int floes) {
        if (dealt_++ % 16 == 0) deal_ice();
        Case made{.state = {}, .ice = ice_};
        State& state = made.state;
        const int kind = below(10);
        state.players = kind == 0 ? 3 : kind == 1 ? 4 : 2;
        made.alone = kind == 2;
        const bool placing = !made.alone && below(12) == 0;
        floes = (floes - below(floes / 2) + (made.alone ? 1 : 0)) * (placing ? 5 : state.players > 2 ? 6 : 8) / 8;
        if (placing) floes = std::min(floes, 9);
        std::array<int, kMaxPlayers> penguins{};
        for (int player = 0; player < (made.alone ? 1 : state.players); ++player)
            penguins[player] = 1 + below(6 - state.players);
        state.free = blob(floes + penguins[0] + penguins[1] + penguins[2] + penguins[3]);
        for (int player = 0; player < state.players; ++player) {
            state.hand[player] = placing && below(3) != 0 ? 1 : 0;
            for (int i = state.hand[player]; i < penguins[player]; ++i)
                state.penguins[player] |= any_of(state.free & ~state.all_penguins());
            state.score[player] = below(6) * kFish + below(3) * ice_.floe;
        }
        state.free &= ~state.all_penguins();
        state.turn = static_cast<std::uint8_t>(below(state.players));
        made.player = below(state.players);
        return made;
    }

    void deal_ice() {
        ice_.floe = below(5) == 0 ? 0 : 1;
        const int most = 1 + below(4);
        for (int cell = 0; cell < kCells; ++cell) ice_.set(cell, 1 + below(most));
        centre_ = below(kCells);
    }

    Cells any_of(Cells cells) {
        for (int skipped = below(count(cells)); skipped > 0; --skipped) cells &= cells - 1;
        return lowest(cells);
    }

    // From round to stringy, and sometimes in pieces.
    Cells blob(int size) {
        const int stringy = below(4);
        Cells cells = only(centre_);
        while (count(cells) < size) {
            const Cells cell = any_of(below(10) == 0 ? ~cells : around(cells) & ~cells);
            if (count(around(cell) & cells) <= 1 || below(4) >= stringy) cells |= cell;
        }
        return cells;
    }

    std::mt19937_64 random_;
    Ice ice_;
    Case last_;
    int centre_ = 0;
    int dealt_ = 0;
};

class Checker {
  public:
    explicit Checker(int threads) : threads_(threads) {}

    Nodes nodes = 0;
    const char* fault = nullptr;

    void check(const Case& made, Nodes short_budget) {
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
        solve(fresh, Goal::kLine, short_budget);
        const Solution outcome = solve(fresh, Goal::kOutcome, kEndlessNodes);
        require(outcome.lower > 0 || outcome.upper < 0 || outcome.lower == outcome.upper, "outcome left open");
        for (Engine* engine : {&fresh, &kept_, is_large(made) ? &tight_ : &cramped_})
            check_line(made, solve(*engine, Goal::kLine, kEndlessNodes), truth);
        if (made.alone) check_ceilings(made, truth);
    }

    // No sketch may rule out a route that has been found.
    void check_large(Region region, const Ice& ice) {
        CatchTable table(kRoomy);
        table.open();
        Budget budget;
        budget.allow(kEndlessSeconds, 3000);
        Meter meter(budget, false);
        try {
            const Value best = Catcher(ice, table, meter).best(region.floes, region.penguins);
            for (const int size : {12, 18, 24}) {
                const Cells hub = hub_in(region, size, 0);
                require(Catcher(ice, table, meter).test_with_hub(region, hub, best) >= best, "large sketch");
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

    // The search asks for ceilings only in large regions, so small ones are checked here.
    void check_ceilings(const Case& made, Value truth) {
        const State& state = made.state;
        const Value best = (made.player == 0 ? truth : -truth) - state.margin(0);
        const Region all{reach(state.penguins[0], state.free), state.penguins[0]};
        Value ceiling = 0;
        for (Region rest = all; rest.floes != 0;)
            ceiling += catch_ceiling(Sketch::of(take_region(rest), 0), made.ice, [](Region) { return kInfinite; });
        require(ceiling >= best, "ceiling");

        CatchTable table(kRoomy);
        table.open();
        Budget endless;
        Meter meter(endless, false);
        Catcher catcher(made.ice, table, meter);
        for (int size = 1; size < count(all.floes); ++size) {
            const Cells scattered = Key<2>{{all.floes, only(size)}}.hash() & (all.floes | all.penguins);
            for (const Cells hub : {hub_in(all, size, size), scattered, scattered & hub_in(all, size, 0)})
                require(catcher.test_with_hub(all, hub, best) >= best, "sketch");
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
    Dealer dealer(std::stoull(words[1]));
    Checker checker(std::stoi(words[4]));
    for (int number = 0; number < std::stoi(words[2]); ++number) {
        const Case made = dealer.next(std::stoi(words[3]));
        checker.check(made, 1 << dealer.below(9));
        if (made.alone) checker.check_large(dealer.large_region(), made.ice);
        if (checker.fault == nullptr) continue;
        std::printf("position %d of seed %s: wrong %s\n", number, words[1], checker.fault);
        return 1;
    }
    std::printf("all agree, in %lld nodes\n", static_cast<long long>(checker.nodes));
}
