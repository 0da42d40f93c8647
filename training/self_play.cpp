// self_play two|more SEED GAMES NODES: plays the engine against itself, and writes labelled features to standard
// output.
#include <cstdio>
#include <string>

#include "deals.h"
#include "engine/engine.h"
#include "nn/value.h"
#include "play/alpha_beta.h"
#include "solve/root_solver.h"

namespace fishcore::training {
namespace {

constexpr int kProvenUpTo = 17;     // contested floes at which the label is the proven value
constexpr double kHindsight = 0.8;  // the weight of what happened next, against the search's opinion
constexpr int kRandomPercent = 14;  // searches mostly judge positions after poor moves

// One row of training data: `GAME_ROW` in fitting.py.
struct Row {
    std::array<std::array<std::array<std::uint8_t, kPenguinFeatures>, kMaxPenguins>, kMaxPlayers> each{};
    std::array<std::array<std::uint8_t, kPlayerFeatures>, kMaxPlayers> overall{};
    std::array<float, kMaxPlayers> fish{};  // still to come; players are in turn order from the one to move
};

struct Step {
    State state;
    std::array<double, kMaxPlayers> result;  // the expected final scores; for two players only their difference counts
    bool played_best;
};

void write_row(const Step& step, const Ice& ice) {
    const State& state = step.state;
    Features features;
    extract_features(state, ice, reaches_of(state), features);
    Row row;
    for (int seat = 0; seat < state.players; ++seat) {
        const int player = (state.turn + seat) % state.players;
        std::ranges::copy(features[player].overall, row.overall[seat].begin());
        for (int i = 0; i < features[player].penguins; ++i) {
            for (int k = 0; k < kPenguinFeatures; ++k)
                row.each[seat][i][k] = static_cast<std::uint8_t>(features[player].each.at(i, k));
        }
        row.fish[seat] = static_cast<float>((step.result[player] - state.score[player]) / kFish);
    }
    std::fwrite(&row, sizeof row, 1, stdout);
}

Move search_two(ThreadPool& pool, Tables& tables, SearchLimits& limits, Step& step, Nodes nodes) {
    const State& state = step.state;
    const Reaches reaches = reaches_of(state);
    Estimate estimate;
    pool.main().counter.flush();
    if (!state.placing() && count(reaches[0] | reaches[1]) <= kProvenUpTo) {
        limits.allow(kNoTimeLimit, kNoNodeLimit);
        Proof proof(state, tables.solo.ice, 0);
        RootSolver(pool, tables.proof, proof).find_margin(state.margin(0));
        estimate.margin = proof.lower();
        estimate.line = {proof.safe_move()};
    } else {
        try {
            limits.allow(kNoTimeLimit, kNoNodeLimit);
            deepen(pool, tables.play, state, 0, estimate);
            limits.allow(kNoTimeLimit, limits.nodes() + nodes);
            while (estimate.depth < deepest_iteration(state)) deepen(pool, tables.play, state, 0, estimate);
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
        }
        limits.allow(kNoTimeLimit, kNoNodeLimit);
    }
    step.result = {static_cast<double>(estimate.margin), 0};
    return estimate.line[0];
}

Move search_more(SoloSolver& solo, Step& step) {
    const State& state = step.state;
    Move best = kNoMove;
    Value best_margin = -kInfinite;
    for (const Move move : state.moves(solo.ice())) {
        State next = state.played(move, solo.ice());
        const Scores scores = expected_scores(next, solo);
        // Against the leader and the field alike: the lead often changes.
        const Value field = std::accumulate(scores.begin(), scores.end(), -scores[state.turn]) / (state.players - 1);
        const Value margin = margin_in(scores, state.players, state.turn) + scores[state.turn] - field;
        if (margin <= best_margin) continue;
        best = move;
        best_margin = margin;
        std::ranges::copy(scores, step.result.begin());
    }
    return best;
}

void play_game(Random& random, Tables& tables, int players, Nodes nodes) {
    auto [state, ice] = random_start(random, players);
    tables.prepare(state, ice);
    SearchLimits limits;
    ThreadPool pool(limits, 1);
    SoloSolver solo(tables.solo, pool.main());
    std::vector<Step> steps;
    for (Reaches reaches; keep_contested(state, solo, reaches);) {
        Step step{state, {}, below(random, 100) >= kRandomPercent};
        const Move best = players == 2 ? search_two(pool, tables, limits, step, nodes) : search_more(solo, step);
        const Moves moves = state.moves(ice);
        steps.push_back(step);
        state = state.played(step.played_best ? best : moves[below(random, moves.size())], ice);
    }
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (step != steps.rbegin() && step->played_best) {
            for (int player = 0; player < players; ++player) {
                step->result[player] += kHindsight * (step[-1].result[player] - step->result[player]);
            }
        }
        write_row(*step, ice);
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
