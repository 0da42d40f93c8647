// Writes SlideRows for small probes, that proofs of up to `nodes` meet.
//
// The probes are taken as the search asked them, and chosen without regard to what they then cost. Dear ones are those
// that the present networks misjudge, so a sample of them teaches the opposite of what those know. And a better
// cut_logit than the search's own is an input that the networks would learn to rely on.
#include "trials.h"

namespace fishcore::training {
namespace {

constexpr Nodes kSlideLimit = 1000;
constexpr int kFirstFew = 6;
constexpr int kOthers = 3;
constexpr double kLikeliest = 50;   // nodes: cheaper probes matter less, and dearer ones take long to measure
constexpr double kRarerIfLost = 5;  // where every slide is expected to fail there is less to learn

std::vector<Question> samples_of(Trials& trials, const Question& first, Task& task) {
    std::vector<Question> samples;
    trials.tables.proof.trace_hook = [&](const Node& node, const Probe& probe, int cost) {
        const double ratio = std::exp(static_cast<double>(cost) / kLogUnit) / kLikeliest;
        const double share = std::min(ratio, 1 / std::sqrt(ratio)) / (probe.cut_logit < 0 ? kRarerIfLost : 1);
        if (uniform(task.random) < share && ratio * kLikeliest < kSlideLimit) samples.push_back({node, probe});
    };
    trials.attempt(first, task.nodes);
    trials.tables.proof.trace_hook = {};
    return samples;
}

}  // namespace

void slide_costs(Task& task) {
    Engine engine(16 << 20);
    Trials trials;
    for (int game = 0; game < task.games; ++game) {
        const std::optional<Question> first =
            trials.random_question(task.random, engine, log_uniform(task.random, 200, 1e6));
        if (!first) continue;
        for (const Question& sample : samples_of(trials, *first, task)) {
            std::vector<Slide> slides = trials.slides_of(sample);
            Trials::thin(slides, kFirstFew, kOthers, task.random);
            if (slides.size() > 1) trials.measure(slides, kSlideLimit);
        }
    }
}

}  // namespace fishcore::training
