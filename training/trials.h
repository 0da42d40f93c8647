// Finds out by search what the slides of a position cost.
#pragma once

#include <cmath>
#include <optional>

#include "engine/engine.h"
#include "rows.h"
#include "solve/two_player_search.h"
#include "tasks.h"

namespace fishcore::training {

struct Question {
    Node node;
    Probe probe;
};

struct Slide {
    int index;  // among the Children
    Question reply;
};

inline ProofRow row_of(const Question& question, const Ice& ice, int answer, Nodes nodes, int place) {
    const auto& [node, probe] = question;
    return {Snapshot::of({.free = node.free(), .penguins = {node.mover, node.rival}}, ice),
            static_cast<float>(probe.beta) / kFish,
            static_cast<float>(nodes),
            static_cast<std::int16_t>(probe.game),
            static_cast<std::int16_t>(answer),
            place};
}

class Trials {
  public:
    Tables tables{64 << 20};

    SoloSolver& solo() { return solo_; }

    // A probe from a new game that is played until this many floes are left, unless it ends. Prepares the tables for
    // it.
    std::optional<Question> random_question(Random& random, Engine& engine, int floes) {
        auto [state, ice] = random_start(random, 2);
        while (state.skip_stuck(ice) && (state.placing() || count(reach(state.all_penguins(), state.free)) > floes)) {
            const Moves moves = state.moves(ice);
            const bool errs = below(random, 16) == 0;
            state =
                state.played(errs ? moves[below(random, moves.size())] : engine.choose(state, ice, {.depth = 1}), ice);
        }
        if (!state.skip_stuck(ice)) return std::nullopt;
        // Probes for the margin lie next to it, and those for the outcome anywhere.
        const double lead = std::exponential_distribution(below(random, 2) == 0 ? 1.0 : 0.2)(random);
        const Value expected = engine.solve(state, ice, state.turn, {.depth = 1}, Goal::kOutcome).expected;
        const Value beta =
            expected - state.margin(state.turn) + static_cast<Value>(lead * kFish) * (below(random, 2) * 2 - 1);
        tables.prepare(state, ice);
        return Question{Node::of(state), {kTheyAreFavoured, beta, 0}};
    }

    Question cashed(Question question) {
        auto& [node, probe] = question;
        const Node apart = node.within(~node.live());
        probe.beta -= solo_.estimate(apart.ours, apart.mover) - solo_.estimate(apart.theirs, apart.rival);
        if (apart.ours != 0 && probe.game == kWeAreFavoured) probe.game = kWePass;
        if (apart.theirs != 0 && probe.game == kTheyAreFavoured) probe.game = kTheyPass;
        return {node.within(node.live()), probe};
    }

    static Children children_of(const Question& question, Bitboard skipped = 0) {
        const auto& [node, probe] = question;
        return {node, probe.game == kWePass ? node.contested() : node.free(), skipped};
    }

    // In the order of the search.
    std::vector<Slide> slides_of(Children& children, const Probe& probe) {
        std::vector<Slide> found;
        for (MovePicker picker(children, Candidates::all(children), probe, kNoMove, solo_); !picker.moves.empty();) {
            const int i = picker.moves.take_best();
            const Probe asked{probe.game, probe.beta, picker.cut_logits[i]};
            found.push_back({i, cashed({children.node(i), asked.after(children.gain(i, solo_.ice()))})});
        }
        return found;
    }

    // Keeps the first few slides, and a few of the others.
    static void thin(std::vector<Slide>& slides, int favourites, int outsiders, Random& random) {
        if (std::ssize(slides) <= favourites + outsiders) return;
        for (int i = favourites; i < favourites + outsiders; ++i) {
            const double place = std::pow(uniform(random), 2) * static_cast<double>(std::ssize(slides) - i);
            std::swap(slides[i], slides[i + static_cast<int>(place)]);
        }
        slides.resize(favourites + outsiders);
    }

    // A row for each slide, unless the first few all fail at great cost.
    std::vector<ProofRow> measure(const std::vector<Slide>& slides, Nodes limit) {
        std::vector<ProofRow> rows;
        bool succeeded = false;
        Nodes spent = 0;
        for (const Slide& slide : slides) {
            const ProofRow& row = rows.emplace_back(attempt(slide.reply, limit, static_cast<int>(rows.size())));
            const auto nodes = static_cast<Nodes>(row.nodes);
            spent += nodes;
            if (row.answer == 0) limit = std::min(limit, kMostWaste * (nodes + 3));
            succeeded |= row.answer == 0;
            if (!succeeded && spent >= 2 * limit) break;
        }
        return rows;
    }

    // From an empty table, so that no slide profits from the one before.
    ProofRow attempt(const Question& question, Nodes limit, int place) {
        tables.proof.two_players.clear();
        tables.proof.two_players.open();
        SearchLimits limits;
        limits.allow(kNoTimeLimit, limit);
        SearchThread thread(limits, 0);
        ProofContext context(tables.proof, thread);
        int answer = -1;
        try {
            answer = TwoPlayerSearch(context).test(question.node, question.probe) >= question.probe.beta ? 1 : 0;
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
        }
        return row_of(question, tables.solo.ice, answer, thread.counter.nodes(), place);
    }

  private:
    static constexpr Nodes kMostWaste = 3;  // a slide that costs more times the cheapest is given up

    SearchLimits endless_;
    SearchThread thread_{endless_, 0};
    SoloSolver solo_{tables.solo, thread_};
};

}  // namespace fishcore::training
