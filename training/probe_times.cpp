// Writes the logarithm of the processor's time for whole probes, each predicted to take at most `nodes`. The probes
// depend on the seed and on the playing networks, so two bundles for proofs can be timed on the same ones.
#include <ctime>

#include "trials.h"

namespace fishcore::training {

void probe_times(Task& task) {
    constexpr double kLeastSeconds = 4e-4;  // quicker probes add little to a proof's time, however quick they are
    Engine engine(4 << 20);
    Trials trials;
    const auto most = static_cast<double>(task.nodes);
    for (int game = 0; game < task.games; ++game) {
        const double nodes = log_uniform(task.random, most / 15, most);
        const std::optional<Question> question = trials.random_question(task.random, engine, nodes);
        if (!question) continue;
        const std::clock_t began = std::clock();
        trials.search({question->node, {kReal, question->probe.beta, 0}}, static_cast<Nodes>(8 * nodes));
        write(std::log(static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC + kLeastSeconds));
    }
}

}  // namespace fishcore::training
