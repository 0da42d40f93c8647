// self_play two|more SEED GAMES NODES: plays the engine against itself, and writes GameRows to standard output.
#include <cstdio>
#include <string>

#include "deals.h"
#include "engine/engine.h"
#include "rows.h"
#include "solve/proof_cost.h"
#include "solve/root_solver.h"

namespace fishcore::training {
namespace {

constexpr int kLeastFloes = 8;      // smaller positions teach nothing
constexpr double kHindsight = 0.8;  // the weight of what happened next, against the search's opinion
constexpr int kRandomPercent = 8;   // searches mostly judge positions after poor moves

constexpr std::size_t kTreeBytes = 1 << 20;

struct Step {
    State state;
    bool plays_best;
    std::array<double, kMaxPlayers>
        result{};  // the expected final scores; for two players only their difference counts
    GameRow row{};
};

void write_row(Step& step, const Ice& ice) {
    const State& state = step.state;
    step.row.position = Snapshot::of(state, ice);
    for (int seat = 0; seat < state.players; ++seat) {
        const int player = (state.turn + seat) % state.players;
        step.row.fish[seat] = static_cast<float>((step.result[player] - state.score[player]) / kFish);
    }
    write(step.row);
}

void prove(ThreadPool& pool, Tables& tables, Step& step) {
    Estimate estimate;
    tables.play.open();
    deepen(pool, tables.play, step.state, 0, estimate);
    Proof proof(step.state, tables.solo.ice, 0);
    RootSolver(pool, tables.proof, proof).find_margin(estimate.margin);
    step.result[0] = proof.lower();
    step.row.moves[0] = proof.move(kNoMove);
    step.row.weights[0] = 1;
}

void search(ThreadPool& pool, Tables& tables, SearchLimits& limits, Step& step, Nodes nodes) {
    const State& state = step.state;
    Mcts trees(tables.play, state, {.bytes = kTreeBytes});
    std::vector<MoveForecast> ranked;
    while (ranked.empty()) {
        limits.allow(kNoTimeLimit, limits.nodes() + nodes);
        try {
            trees.grow(pool);
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
        }
        ranked = trees.forecasts();
    }
    limits.allow(kNoTimeLimit, kNoNodeLimit);
    std::ranges::sort(ranked, std::greater(), &MoveForecast::votes);
    for (int i = 0; i < std::min<int>(GameRow::kBestMoves, ranked.size()); ++i) {
        step.row.moves[i] = ranked[i].line[0];
        step.row.weights[i] = static_cast<std::uint8_t>(i == 0 ? 255 : 255 * (ranked[i].visits - 1) / ranked[0].votes);
    }
    if (state.players == 2) {
        step.result[0] = ranked[0].margins[0];
    } else {
        SoloSolver solo(tables.solo, pool.main());
        State next = state.played(ranked[0].line[0], solo.ice());
        Reaches reaches;
        const Opinion opinion = keep_contested(next, solo, reaches) ? opinion_of(next, solo.ice(), reaches) : Opinion{};
        std::ranges::copy(opinion.scores(next), step.result.begin());
    }
}

void play_game(Random& random, Tables& tables, int players, Nodes nodes) {
    auto [state, ice] = random_start(random, players);
    tables.prepare(state, ice);
    SearchLimits limits;
    ThreadPool pool(limits, 1);
    SoloSolver solo(tables.solo, pool.main());
    std::vector<Step> steps;
    for (Reaches reaches; keep_contested(state, solo, reaches);) {
        Step step{state, below(random, 100) >= kRandomPercent};
        pool.main().counter.flush();
        if (players == 2 && predicted_proof_nodes(state) <= static_cast<double>(nodes)) {
            prove(pool, tables, step);
        } else {
            search(pool, tables, limits, step, nodes);
        }
        const Moves moves = state.moves(ice);
        steps.push_back(step);
        state = state.played(step.plays_best ? step.row.moves[0] : moves[below(random, moves.size())], ice);
    }
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (step != steps.rbegin() && step->plays_best) {
            for (int player = 0; player < players; ++player) {
                step->result[player] += kHindsight * (step[-1].result[player] - step->result[player]);
            }
        }
        if (count(step->state.free) >= kLeastFloes) write_row(*step, ice);
    }
}

}  // namespace
}  // namespace fishcore::training

int main(int count, char** words) {
    using namespace fishcore;
    if (count != 5) return 2;
    training::Random random(std::stoull(words[2]));
    Tables tables(16 << 20);
    for (int game = std::stoi(words[3]); game > 0; --game) {
        training::play_game(random, tables, std::string(words[1]) == "two" ? 2 : 3 + game % 2, std::stoll(words[4]));
    }
}
