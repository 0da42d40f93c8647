// Writes SlideRows for the ordering networks, from probes that proofs of up to `nodes` meet.
//
// The probes are taken as the search asked them, and chosen without regard to what they then cost. Dear ones are those
// that the present networks misjudge, so a sample of them teaches the opposite of what those know. And a better
// cut_logit than the search's own is an input that the networks would learn to rely on.
#include "solve/bounds.h"
#include "solve/ordering_features.h"
#include "trials.h"

namespace fishcore::training {
namespace {

constexpr Nodes kSlideLimit = 1500;
constexpr std::ptrdiff_t kSamples = 100;  // from one proof, at most
constexpr int kLeastContested = 8;        // smaller positions are ordered without a network
constexpr double kWeightPerFloe = 1.2;    // small positions are many, and each matters less
constexpr double kRarerIfLost = 6;        // where every slide is expected to fail there is less to learn

struct Sample {
    Question question;
    double draw;  // the lowest are kept
};

std::vector<Sample> samples_of(Trials& trials, const Question& first, Task& task) {
    std::vector<Sample> samples;
    trials.tables.proof.trace_hook = [&](const Node& node, const Probe& probe, bool, Nodes nodes) {
        const int contested = count(node.contested());
        if (nodes <= 1 || contested < kLeastContested) return;
        const double weight = std::pow(kWeightPerFloe, contested) / (probe.cut_logit < 0 ? kRarerIfLost : 1);
        samples.push_back({{node, probe}, std::exponential_distribution(weight)(task.random)});
    };
    trials.attempt(first, task.nodes, ProofRow::kAlone);
    trials.tables.proof.trace_hook = {};
    std::ranges::sort(samples, {}, &Sample::draw);
    samples.erase(samples.begin() + std::min(std::ssize(samples) / 6, kSamples), samples.end());
    return samples;
}

void write_slides(Trials& trials, const Question& question) {
    Mustplay mustplay;  // as in TwoPlayerSearch::try_slides
    if (question.probe.cut_logit < kLogUnit / 2)
        mustplay.find(question.node, question.probe.beta, trials.solo().ice(), trials.solo());
    Children children = Trials::children_of(question, mustplay.harmless);
    if (children.size < 2) return;
    const std::vector<Slide> slides = trials.slides_of(children, question.probe);
    const std::vector<ProofRow> rows = trials.measure(slides, kSlideLimit);
    const auto any_answer = [&rows](int answer) {
        return std::ranges::find(rows, answer, &ProofRow::answer) != rows.end();
    };
    if (!any_answer(0) && any_answer(-1)) return;  // undecided
    for (std::size_t k = 0; k < rows.size(); ++k) {
        const int i = slides[k].index;
        OrderingFeatures features;
        extract_ordering_features(children, i / kLanes * kLanes, question.probe, trials.solo().ice(), features);
        SlideRow row{rows[k], {}};
        for (int input = 0; input < kOrderingFeatures; ++input)
            row.features[input] = static_cast<std::int16_t>(features.at(i % kLanes, input));
        write(row);
    }
}

}  // namespace

void slide_costs(Task& task) {
    Engine engine(16 << 20);
    Trials trials;
    for (int game = 0; game < task.games; ++game) {
        const std::optional<Question> first = trials.random_question(task.random, engine, 24 + below(task.random, 17));
        if (!first) continue;
        for (const Sample& sample : samples_of(trials, *first, task)) write_slides(trials, sample.question);
    }
}

}  // namespace fishcore::training
