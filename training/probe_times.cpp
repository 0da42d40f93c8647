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
        SearchLimits limits;
        limits.allow(kNoTimeLimit, static_cast<Nodes>(8 * nodes));
        SearchThread thread(limits, 0);
        ProofContext context(trials.tables.proof, thread);
        const std::clock_t began = std::clock();
        try {
            TwoPlayerSearch(context).test(question->node, {kReal, question->probe.beta, 0});
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): it counts with the time that it has had
        }
        write(std::log(static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC + kLeastSeconds));
    }
}

}  // namespace fishcore::training
