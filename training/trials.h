// Finds out by search what the slides of a position cost.
#pragma once

#include <cmath>
#include <optional>

#include "engine/engine.h"
#include "rows.h"
#include "solve/bounds.h"
#include "solve/ordering_features.h"
#include "solve/proof_cost.h"
#include "solve/two_player_search.h"
#include "tasks.h"

namespace fishcore::training {

struct Question {
    Node node;
    Probe probe;
};

struct Slide {
    Question reply;
    SlideRow row;
};

inline ProbeRow row_of(const Question& question, const Ice& ice) {
    return {Snapshot::of(question.node.state(), ice), static_cast<float>(question.probe.beta) / kFish,
            question.probe.game};
}

class Trials {
  public:
    Tables tables{64 << 20};

    SoloSolver& solo() { return solo_; }

    // A probe from a new game, which the policy plays until a probe is predicted to take at most `nodes`. Prepares the
    // tables for it. Nothing if the game ends first.
    std::optional<Question> random_question(Random& random, Engine& engine, double nodes) {
        auto [state, ice] = random_start(random, 2);
        // Probes for the margin lie next to it, and those for the outcome anywhere.
        const auto lead =
            static_cast<Value>(kFish * std::exponential_distribution(below(random, 2) == 0 ? 1.0 : 0.3)(random));
        while (state.skip_stuck(ice) && (state.placing() || predicted_probe_nodes(state, lead) > nodes)) {
            const std::vector<float> policy = engine.policy(state, ice);
            state.play(state.moves(ice)[std::discrete_distribution(policy.begin(), policy.end())(random)], ice);
        }
        if (!state.skip_stuck(ice)) return std::nullopt;
        const Value expected = engine.solve(state, ice, state.turn, {.depth = 1}, Goal::kOutcome).expected;
        const Value beta = expected - state.margin(state.turn) + lead * (below(random, 2) * 2 - 1);
        tables.forget();
        tables.prepare(state, ice);
        return Question{Node::of(state), {kTheyAreFavoured, beta, 0}};
    }

    Question cashed(Question question) {
        question.node = live_part(question.node, question.probe, solo_);
        return question;
    }

    // Those that the search would try, in its order.
    std::vector<Slide> slides_of(const Question& question) {
        const auto& [node, probe] = question;
        const Ice& ice = solo_.ice();
        Mustplay mustplay;
        if (Mustplay::may_pay(probe)) mustplay.find(node, probe.beta, ice, solo_);
        Children children(node, node.worth_entering(probe.game), mustplay.harmless);
        const Candidates open = Candidates::all(children, solo_);
        std::vector<OrderingFeatures> features;
        for (int at = 0; at < children.size; at += kLanes)
            extract_ordering_features(children, at, probe, ice, features.emplace_back());
        std::vector<Slide> found;
        for (MovePicker picker(children, open, probe, solo_); !picker.moves.empty();) {
            const int i = picker.moves.take_best();
            const Probe asked{probe.game, probe.beta, picker.cut_logits[i]};
            Slide& slide = found.emplace_back();
            slide.reply = cashed({children.node(i), asked.after(children.gain(i, ice))});
            slide.row.probe = row_of(question, ice);
            slide.row.move = static_cast<std::uint16_t>(policy_place(node.state(), children.move(i)));
            for (int input = 0; input < kOrderingFeatures; ++input)
                slide.row.features[input] = static_cast<std::int16_t>(features[i / kLanes].at(i % kLanes, input));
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

    // Writes a row for each slide, unless the first few are all given up. Gives the nodes that the probe takes.
    Nodes measure(std::vector<Slide>& slides, Nodes limit) {
        Nodes cheapest = kNoNodeLimit;
        Nodes spent = 0;
        int given_up = 0;
        for (std::uint8_t place = 0; auto& [reply, row] : slides) {
            const auto [answer, nodes] = attempt(reply, limit, kMostWaste * (cheapest + 3));
            row.nodes = static_cast<float>(nodes);
            row.succeeds = static_cast<std::int8_t>(answer ? !*answer : -1);
            row.place = place++;
            spent += nodes;
            if (row.succeeds == 1) cheapest = std::min(cheapest, nodes);
            if (cheapest == kNoNodeLimit && !answer && ++given_up == 2) return spent;
        }
        for (const Slide& slide : slides) write(slide.row);
        return std::min(cheapest, spent);
    }

    // The answer, unless it was given up, and the nodes. From an empty table, so that no slide profits from the one
    // before. The attacker's threshold goes by `limit` alone, or being stopped `sooner` would pass for an answer.
    std::pair<std::optional<bool>, Nodes> attempt(Question question, Nodes limit, Nodes sooner = kNoNodeLimit) {
        tables.proof.two_players.clear();
        tables.proof.two_players.open();
        question.probe.threshold = static_cast<int>((std::log(static_cast<double>(limit)) + 2) * kLogUnit);
        return search(question, std::min(limit, sooner));
    }

    // The same with the tables and the threshold as they are.
    std::pair<std::optional<bool>, Nodes> search(const Question& question, Nodes limit) {
        SearchLimits limits;
        limits.allow(kNoTimeLimit, limit);
        SearchThread thread(limits, 0);
        ProofContext context(tables.proof, thread);
        try {
            const Value value = TwoPlayerSearch(context).test(question.node, question.probe);
            return {value >= question.probe.beta, thread.counter.nodes()};
        } catch (const Stopped&) {
            return {std::nullopt, thread.counter.nodes()};
        }
    }

  private:
    static constexpr Nodes kMostWaste = 3;  // a slide that costs more times the cheapest is given up

    SearchLimits endless_;
    SearchThread thread_{endless_, 0};
    SoloSolver solo_{tables.solo, thread_};
};

}  // namespace fishcore::training
