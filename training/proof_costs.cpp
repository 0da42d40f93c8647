// proof_costs duel SEED GAMES NODES: writes to standard output what each slide costs in positions that proofs meet.
#include <cstdio>
#include <string>
#include <unordered_set>

#include "deals.h"
#include "search/duel.h"
#include "search/engine.h"
#include "search/evaluation.h"
#include "search/promise.h"

namespace fishcore::training {
namespace {

constexpr int kSlides = 24;     // positions with more are left out
constexpr int kWalks = 60;      // down each proof
constexpr int kTrivial = 3;     // nodes: such proofs need no ordering
constexpr Nodes kPatience = 4;  // a slide that costs more times the cheapest counts as failing

// `COST_ROW` in fitting.py.
struct Row {
    std::array<std::array<std::int8_t, kPromiseFeatures>, kSlides> features{};
    std::array<float, kSlides> nodes{};  // negative if the slide fails, and 0 if there is none
};

struct Trial {
    bool holds;
    Nodes nodes;
};

class Sampler {
  public:
    Sampler(const State& state, const Ice& ice) : ice_(ice) {
        tables_.prepare(state, ice);
        kept_.prepare(state, ice);
    }

    // Follows a proof that the mover's margin is at least `target`. Its bulk lies behind the rival's better slides.
    void walk(Random& random, State state, Value target) {
        const int prover = state.turn;
        for (Reaches reaches; keep_contested(state, guide_, reaches);) {
            const Moves moves = state.moves(ice_);
            Move move = moves[below(random, moves.size())];
            if (state.turn == prover) {
                const Value beta = target - state.margin(prover);
                if (Duel(guide_).test(state, Favour::kThem, beta) < beta) return;
                move = Duel(guide_).hint(state, Favour::kThem);
                const int size = count(reaches[0] & reaches[1]);
                if (below(random, 1 << std::max(size - 12, 0) / 2) == 0 &&
                    seen_.insert(state.free * 3 + state.all_penguins()).second) {
                    move = measure(state, beta);
                }
            } else if (const Move other = moves[below(random, moves.size())]; hope(state, other) > hope(state, move)) {
                move = other;
            }
            if (!moves.contains(move)) return;
            state = state.played(move, ice_);
        }
    }

  private:
    Value hope(const State& state, Move move) {
        State next = state.played(move, ice_);
        return expected_margin(next, state.turn, guide_);
    }

    // From an empty table, so that no slide profits from the one before.
    Trial trial(const State& state, Favour favour, Value beta, Nodes limit) {
        tables_.duels.clear();
        tables_.duels.open();
        Budget budget;
        budget.allow(kEndlessSeconds, limit);
        Worker worker(tables_, budget, 0);
        try {
            const bool high = Duel(worker).test(state, favour, beta) >= beta;
            return {high == (favour == Favour::kThem), worker.meter.nodes()};
        } catch (const Stopped&) {
            return {false, limit};
        }
    }

    // Writes a row, and gives the cheapest slide.
    Move measure(const State& state, Value beta) {
        const Trial whole = trial(state, Favour::kThem, beta, kEndlessNodes);
        Children children(Front::of(state), state.free);
        if (!whole.holds || whole.nodes <= kTrivial) return kNoMove;
        Row row;
        PromiseFeatures features;
        Move cheapest = kNoMove;
        Nodes least = kEndlessNodes;
        for (int i = 0; i < children.size; ++i) {
            if (i % kLanes == 0) {
                children.find_reach(i);
                children.find_live(i);
                describe_children(children, i, beta, ice_, features);
            }
            const Move move = children.move(i);
            const Nodes limit = std::min(whole.nodes, least) * kPatience + 20;
            const Trial child = trial(state.played(move, ice_), Favour::kUs, ice_.worth_at(move.to) - beta + 1, limit);
            if (child.holds && child.nodes < least) {
                cheapest = move;
                least = child.nodes;
            }
            if (i >= kSlides) continue;
            row.nodes[i] = static_cast<float>(child.holds ? child.nodes : -child.nodes);
            for (int k = 0; k < kPromiseFeatures; ++k)
                row.features[i][k] = static_cast<std::int8_t>(features.at(i % kLanes, k));
        }
        if (cheapest && children.size > 1 && children.size <= kSlides) std::fwrite(&row, sizeof row, 1, stdout);
        return cheapest;
    }

    const Ice& ice_;
    Tables tables_{16 << 20};
    Tables kept_{16 << 20};
    Budget endless_;
    Worker guide_{kept_, endless_, 0};
    std::unordered_set<std::uint64_t> seen_;
};

void sample_game(Random& random, Nodes nodes) {
    auto [state, ice] = random_start(random, 2);
    Engine engine(16 << 20);
    const int floes = 23 + below(random, 13);
    while (state.skip_stuck(ice) && (state.placing() || count(reach(state.all_penguins(), state.free)) > floes)) {
        const Moves moves = state.moves(ice);
        const Move sound = engine.choose(state, ice, {.depth = 1});
        state = state.played(below(random, 8) == 0 ? moves[below(random, moves.size())] : sound, ice);
    }
    if (!state.skip_stuck(ice)) return;
    const Solution found = engine.solve(state, ice, state.turn, {.nodes = nodes}, Goal::kMove);
    if (found.lower != found.upper) return;
    Sampler sampler(state, ice);
    // The other half of the proof: no slide gets more.
    const Moves moves = state.moves(ice);
    for (int walk = 0; walk < kWalks; ++walk) {
        State next = state.played(moves[below(random, moves.size())], ice);
        sampler.walk(random, state, found.lower);
        if (next.can_move(next.turn, ice)) sampler.walk(random, next, -found.lower);
    }
}

}  // namespace
}  // namespace fishcore::training

int main(int count, char** words) {
    if (count != 5) return 2;
    fishcore::training::Random random(std::stoull(words[2]));
    for (int game = std::stoi(words[3]); game > 0; --game)
        fishcore::training::sample_game(random, std::stoll(words[4]));
}
