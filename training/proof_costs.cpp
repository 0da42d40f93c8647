// proof_costs two SEED GAMES NODES: writes to standard output what each slide costs in positions that proofs meet.
#include <cmath>
#include <cstdio>
#include <string>

#include "deals.h"
#include "engine/engine.h"
#include "solve/ordering_features.h"
#include "solve/root_solver.h"
#include "solve/two_player_search.h"

namespace fishcore::training {
namespace {

constexpr Nodes kMostWaste = 5;           // a slide that costs more times the cheapest is given up
constexpr std::ptrdiff_t kSamples = 100;  // from one proof, at most
constexpr double kRarerPerFloe = 0.83;    // small positions are many, and each matters less

// `COST_ROW` in fitting.py. One for each slide; those of a position are written together.
struct Row {
    LargeInputs inputs;
    std::int16_t first;   // 1 for a position's first slide
    std::int16_t answer;  // 1 if the slide succeeds, 0 if it fails, and -1 if it was given up
    float nodes;
};

struct Sample {
    Node node;
    Probe probe;
    double draw;  // the lowest are kept
};

class Trials {
  public:
    // Writes rows, unless the position needs no ordering or is too dear.
    void measure(const Sample& sample, const Ice& ice, Nodes limit) {
        const auto& [node, probe, draw] = sample;
        tables_.prepare({.free = node.free()}, ice);
        Children children(node, probe.game == kWePass ? node.contested() : node.free());
        std::vector<Row> rows(children.size);
        SearchLimits endless;
        SearchThread thread(endless, 0);
        SoloSolver solo(tables_.solo, thread);
        OrderingFeatures features;
        std::vector<std::pair<Prediction, int>> order;
        for (int i = 0; i < children.size; ++i) {
            if (i % kLanes == 0) {
                children.find_reach(i);
                children.find_live(i);
                extract_ordering_features(children, i, probe, ice, features);
            }
            extract_large_inputs(children, i, features, probe.beta, solo, rows[i].inputs);
            order.emplace_back(predict_small(features, i % kLanes), i);
        }
        if (children.size < 2) return;
        std::ranges::sort(order, std::greater(), [](const auto& slide) { return slide.first.rank; });
        bool decided = true;
        for (const auto& [prediction, i] : order) {
            const Probe asked{probe.game, probe.beta, prediction.cut_logit};
            attempt(children.node(i), asked.after(children.gain(i, ice)), limit, rows[i]);
            if (rows[i].answer == 1) limit = std::min(limit, kMostWaste * (static_cast<Nodes>(rows[i].nodes) + 3));
            decided &= rows[i].answer != -1;
        }
        if (!decided && std::ranges::none_of(rows, [](const Row& row) { return row.answer == 1; })) return;
        rows[0].first = 1;
        std::fwrite(rows.data(), sizeof(Row), rows.size(), stdout);
    }

  private:
    // From an empty table, so that no slide profits from the one before.
    void attempt(const Node& child, const Probe& probe, Nodes limit, Row& row) {
        tables_.proof.two_players.clear();
        tables_.proof.two_players.open();
        SearchLimits limits;
        limits.allow(kNoTimeLimit, limit);
        SearchThread thread(limits, 0);
        ProofContext context(tables_.proof, thread);
        try {
            row.answer = TwoPlayerSearch(context).test(child, probe) < probe.beta ? 1 : 0;
        } catch (const Stopped&) {
            row.answer = -1;
        }
        row.nodes = static_cast<float>(thread.counter.nodes());
    }

    Tables tables_{16 << 20};
};

// What the search meets on its way to the margin of `state`, as far as it gets.
std::vector<Sample> samples_of(Random& random, const State& state, const Ice& ice, Nodes nodes) {
    Tables tables(16 << 20);
    tables.prepare(state, ice);
    SearchLimits limits;
    limits.allow(kNoTimeLimit, nodes);
    ThreadPool pool(limits, 1);
    std::vector<Sample> samples;
    SoloSolver solo(tables.solo, pool.main());
    tables.proof.trace_hook = [&](const Node& node, const Probe& probe) {
        // Where every slide is expected to fail there is less to learn, and it costs more.
        const double weight = std::pow(kRarerPerFloe, -count(node.contested())) / (probe.cut_logit < 0 ? 6 : 1);
        if (probe.game != kReal) samples.push_back({node, probe, std::exponential_distribution(weight)(random)});
    };
    try {
        State contested = state;
        Proof proof(state, ice, state.turn);
        RootSolver(pool, tables.proof, proof).find_margin(expected_margin(contested, state.turn, solo));
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): large proofs are sampled too
    }
    std::ranges::sort(samples, {}, &Sample::draw);
    samples.erase(samples.begin() + std::min(std::ssize(samples) / 6, kSamples), samples.end());
    return samples;
}

void sample_game(Random& random, Engine& engine, Trials& trials, Nodes nodes) {
    auto [state, ice] = random_start(random, 2);
    const int floes = 24 + below(random, 17);
    while (state.skip_stuck(ice) && (state.placing() || count(reach(state.all_penguins(), state.free)) > floes)) {
        const Moves moves = state.moves(ice);
        const Move sound = engine.choose(state, ice, {.depth = 1});
        state = state.played(below(random, 8) == 0 ? moves[below(random, moves.size())] : sound, ice);
    }
    if (!state.skip_stuck(ice)) return;
    for (const Sample& sample : samples_of(random, state, ice, nodes)) trials.measure(sample, ice, nodes / 4);
}

}  // namespace
}  // namespace fishcore::training

int main(int count, char** words) {
    using namespace fishcore;
    if (count != 5) return 2;
    training::Random random(std::stoull(words[2]));
    Engine engine(16 << 20);
    training::Trials trials;
    for (int game = std::stoi(words[3]); game > 0; --game)
        training::sample_game(random, engine, trials, std::stoll(words[4]));
}
