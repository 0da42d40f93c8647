// Games of the engine against itself, with what it found out on the way.
#pragma once

#include "endgame/contested.h"
#include "engine/engine.h"
#include "play/estimator.h"
#include "rows.h"
#include "solve/proof_cost.h"
#include "tasks.h"

namespace fishcore::training {

using Results = std::array<float, kMaxPlayers>;

// What a search said on its way.
struct Reading {
    int depth;
    Nodes nodes;
    Results margins;
    Chances chances{};
};

struct Step {
    State state;       // cut down by keep_contested
    Results result{};  // expected at the end: each player's score, or with two sides the margin of the game's `player`
    bool proven = false;
    std::vector<std::pair<float, Move>> moves{};  // with how likely each is to be the best, and the best first
    std::vector<Reading> readings{};
    bool plays_best = true;
};

class Game {
  public:
    Game(Random& random, Tables& tables, Kind kind, int players)
        : tables_(tables), kind_(kind), player(kind == Kind::kCoalition ? below(random, players) : 0) {
        const Start start = random_start(random, players);
        state = start.state;
        tables.prepare(state, start.ice);
        tables.play.open();
    }

    // False when nothing is left to fight over.
    bool goes_on() {
        Reaches reaches;
        return keep_contested(state, solo_, reaches);
    }
    const Ice& ice() const { return solo_.ice(); }
    int lone() const { return kind_ == Kind::kCoalition ? player : kNoCoalition; }

    // Adds a step for the present position, by the search that users get.
    Step& search(Nodes nodes) {
        Step& step = steps.emplace_back(Step{state});
        if (kind_ == Kind::kMore) {
            grow_tree(step, nodes);
        } else {
            iterate(step, nodes);
        }
        return step;
    }
    // The same by the search that gives the best labels.
    Step& label(Nodes nodes) {
        if (kind_ == Kind::kMore) return search(nodes);
        GraphEstimate found;
        while (!found.finished && found.visits * (1 + nodes_per_pass(state.free)) < nodes)
            grow_graph(pool_, tables_.play, state, player, {}, found);
        if (found.line.empty()) return search(1);
        Step& step = steps.emplace_back(
            Step{state, {static_cast<float>(found.margin)}, false, weighted_moves(tables_.play, state, player)});
        prefer(step, kNoMove);
        return step;
    }
    // Adds the true value to the last step.
    void prove() {
        Step& step = steps.back();
        Proof proof(state, ice(), player);
        RootSolver(pool_, tables_.proof, proof).find_margin(static_cast<Value>(step.result[0]));
        step.result[0] = static_cast<float>(proof.lower());
        step.proven = true;
        prefer(step, proof.move(step.moves[0].second));
    }
    void play(Move move) {
        steps.back().plays_best = move == steps.back().moves[0].second;
        state.play(move, ice());
    }

    // Once the game is over: moves each result towards what happened next, by this weight. After a poor move only the
    // surprise that followed counts, and with two players not even that.
    void add_hindsight(float weight) {
        Results next{};
        for (int other = 0; other < state.players; ++other)
            next[other] = static_cast<float>(kind_ == Kind::kMore ? state.score[other] : state.margin(player));
        Results expected = next;
        for (auto step = steps.rbegin(); step != steps.rend(); next = (step++)->result) {
            const Results after = std::exchange(expected, step->result);
            for (int k = 0; k < state.players && !step->proven && (step->plays_best || kind_ != Kind::kTwo); ++k)
                step->result[k] += weight * (next[k] - (step->plays_best ? step->result[k] : after[k]));
        }
    }

  private:
    static constexpr std::size_t kTreeBytes = 4 << 20;

    Nodes nodes() {
        pool_.main().counter.flush();
        return limits_.nodes();
    }

    template <class Work>
    void run_for(Nodes allowed, Work work) {
        limits_.allow(kNoTimeLimit, nodes() + allowed);
        try {
            work();
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
        }
        limits_.allow(kNoTimeLimit, kNoNodeLimit);
    }

    // Sorts the moves. `best`, if it is known, gets as much more as all had together.
    static void prefer(Step& step, Move best) {
        float total = 0;
        for (const auto& [weight, move] : step.moves) total += weight;
        for (auto& [weight, move] : step.moves) weight += move == best ? total : 0;
        std::ranges::stable_sort(step.moves, std::greater(), &std::pair<float, Move>::first);
    }

    void iterate(Step& step, Nodes allowed) {
        Estimator estimate(tables_.play, state, player);
        const Nodes began = nodes();
        const auto iterate_once = [&] {
            estimate.iterate(pool_);
            if (!step.readings.empty() && step.readings.back().depth == estimate.worth_in_plies())
                step.readings.pop_back();
            step.readings.push_back(
                {estimate.worth_in_plies(), nodes() - began, {static_cast<float>(estimate.margin())}});
        };
        iterate_once();
        run_for(allowed, [&] {
            while (estimate.can_deepen()) iterate_once();
        });
        step.result[0] = static_cast<float>(estimate.margin());
        for (const Move move : state.moves(ice())) step.moves.emplace_back(1, move);
        prefer(step, estimate.line()[0]);
    }

    void grow_tree(Step& step, Nodes allowed) {
        Mcts trees(tables_.play, state, {.bytes = kTreeBytes});
        std::vector<MoveForecast> ranked;
        const Nodes began = nodes();
        for (Nodes target = std::min<Nodes>(allowed, 600); ranked.empty() || target / 2 < allowed; target *= 2) {
            run_for((ranked.empty() ? target : std::min(target, allowed)) - (nodes() - began),
                    [&] { trees.grow(pool_); });
            ranked = trees.forecasts();
            if (ranked.empty()) continue;
            std::ranges::sort(ranked, std::greater(), &MoveForecast::votes);
            step.readings.push_back({ranked[0].doublings(), nodes() - began, ranked[0].margins, ranked[0].chances});
        }
        for (const MoveForecast& forecast : ranked)
            step.moves.emplace_back(step.moves.empty() ? forecast.votes : forecast.visits - 1, forecast.line[0]);
        State next = state.played(ranked[0].line[0], ice());
        Reaches reaches;
        const Opinion opinion = keep_contested(next, solo_, reaches) ? tables_.play.opinion(next, reaches) : Opinion{};
        std::ranges::copy(opinion.scores(next), step.result.begin());
    }

    Tables& tables_;
    Kind kind_;
    SearchLimits limits_;
    ThreadPool pool_{limits_, 1};
    SoloSolver solo_{tables_.solo, pool_.main()};

  public:
    const int player;
    State state;
    std::vector<Step> steps;
};

}  // namespace fishcore::training
