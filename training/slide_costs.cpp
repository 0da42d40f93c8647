// slide_costs: reads ProofRows, searches the slides of each one by one, and writes SlideRows for the ordering networks.
#include "solve/ordering_features.h"
#include "trials.h"

namespace fishcore::training {
namespace {

constexpr int kRarerIfLost = 4;  // where every slide is expected to fail there is less to learn, and it costs more
constexpr Nodes kLimit = 1500;

void write_slides(Trials& trials, const Question& question) {
    Children children = Trials::children_of(question);
    const std::vector<Slide> slides = trials.slides_of(children, question.probe);
    const std::vector<ProofRow> rows = trials.measure(slides, kLimit);
    for (std::size_t k = 0; k < rows.size(); ++k) {
        const int i = slides[k].index;
        OrderingFeatures features;
        extract_ordering_features(children, i / kLanes * kLanes, question.probe, trials.solo().ice(), features);
        SlideRow row{{}, static_cast<std::int16_t>(rows[k].place), rows[k].answer, rows[k].nodes};
        extract_large_inputs(children, i, features, question.probe.beta, trials.solo(), row.inputs);
        write(row);
    }
}

}  // namespace
}  // namespace fishcore::training

int main() {
    using namespace fishcore;
    using namespace fishcore::training;
    Random random;
    Trials trials;
    for (ProofRow row{}; std::fread(&row, sizeof row, 1, stdin) == 1;) {
        const State state = row.position.state();
        trials.tables.prepare(state, row.position.ice());
        const Node node = Node::of(state);
        Probe probe{static_cast<Relaxation>(row.game), static_cast<Value>(std::lround(row.beta * kFish)), 0};
        probe.cut_logit = forecast_of(node, node.live(), probe, trials.solo()).yes_logit / 2;
        if (probe.cut_logit >= 0 || below(random, kRarerIfLost) == 0) write_slides(trials, {node, probe});
    }
}
