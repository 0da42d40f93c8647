// proof_costs duel SEED GAMES NODES: writes to standard output what each slide costs in positions that proofs meet.
#include <cmath>
#include <cstdio>
#include <string>

#include "deals.h"
#include "search/duel.h"
#include "search/engine.h"
#include "search/promise.h"
#include "search/proof.h"

namespace fishcore::training {
namespace {

constexpr Nodes kPatience = 5;            // a slide that costs more times the cheapest is given up
constexpr std::ptrdiff_t kSamples = 100;  // from one proof, at most
constexpr double kRarerPerFloe = 0.83;    // small positions are many, and each matters less

// `COST_ROW` in fitting.py. One for each slide; those of a position are written together.
struct Row {
    CloseSignals signals;
    std::int16_t first;   // 1 for a position's first slide
    std::int16_t answer;  // 1 if the slide succeeds, 0 if it fails, and -1 if it was given up
    float nodes;
};

struct Sample {
    Front front;
    Question question;
    double draw;  // the lowest are kept
};

class Trials {
  public:
    // Writes rows, unless the position needs no ordering or is too dear.
    void measure(const Sample& sample, const Ice& ice, Nodes limit) {
        const auto& [front, question, draw] = sample;
        tables_.prepare({.free = front.free()}, ice);
        Children children(front, question.game == kWePass ? front.contested() : front.free());
        std::vector<Row> rows(children.size);
        Budget endless;
        Worker worker(tables_, endless, 0);
        PromiseFeatures features;
        std::vector<std::pair<Promise, int>> order;
        for (int i = 0; i < children.size; ++i) {
            if (i % kLanes == 0) {
                children.find_reach(i);
                children.find_live(i);
                describe_children(children, i, question, ice, features);
            }
            describe_closely(children, i, features, question.beta, worker, rows[i].signals);
            order.emplace_back(quick_promise(features, i % kLanes), i);
        }
        if (children.size < 2) return;
        std::ranges::sort(order, std::greater(), [](const auto& slide) { return slide.first.rank; });
        bool decided = true;
        for (const auto& [promise, i] : order) {
            const Question asked{question.game, question.beta, promise.hope};
            attempt(children.front(i), asked.after(children.gain(i, ice)), limit, rows[i]);
            if (rows[i].answer == 1) limit = std::min(limit, kPatience * (static_cast<Nodes>(rows[i].nodes) + 3));
            decided &= rows[i].answer != -1;
        }
        if (!decided && std::ranges::none_of(rows, [](const Row& row) { return row.answer == 1; })) return;
        rows[0].first = 1;
        std::fwrite(rows.data(), sizeof(Row), rows.size(), stdout);
    }

  private:
    // From an empty table, so that no slide profits from the one before.
    void attempt(const Front& child, const Question& question, Nodes limit, Row& row) {
        tables_.duels.clear();
        tables_.duels.open();
        Budget budget;
        budget.allow(kEndlessSeconds, limit);
        Worker worker(tables_, budget, 0);
        try {
            row.answer = Duel(worker).test(child, question) < question.beta ? 1 : 0;
        } catch (const Stopped&) {
            row.answer = -1;
        }
        row.nodes = static_cast<float>(worker.meter.nodes());
    }

    Tables tables_{16 << 20};
};

// What the search meets on its way to the margin of `state`, as far as it gets.
std::vector<Sample> samples_of(Random& random, const State& state, const Ice& ice, Nodes nodes) {
    Tables tables(16 << 20);
    tables.prepare(state, ice);
    Budget budget;
    budget.allow(kEndlessSeconds, nodes);
    Crew crew(tables, budget, 1);
    std::vector<Sample> samples;
    crew.lead().onlooker = [&](const Front& front, const Question& question) {
        // Where every slide is expected to fail there is less to learn, and it costs more.
        const double weight = std::pow(kRarerPerFloe, -count(front.contested())) / (question.hope < 0 ? 6 : 1);
        if (question.game != kReal) samples.push_back({front, question, std::exponential_distribution(weight)(random)});
    };
    try {
        State contested = state;
        Proof(crew, state, state.turn, [] {}).find_margin(expected_margin(contested, state.turn, crew.lead()));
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
