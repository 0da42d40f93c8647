// Writes SizeRows. Each game is proven from its end backwards, until that is predicted to take `nodes`.
#include "games.h"

namespace fishcore::training {

void proof_sizes(Task& task) {
    constexpr Nodes kNodesPerMove = 3000;
    constexpr Nodes kLeastNodes = 500;  // smaller proofs need no planning
    Engine engine(std::size_t{256} << 20);
    for (int game = 0; game < task.games; ++game) {
        auto [state, ice] = random_start(task.random, task.players_in(game));
        std::vector<State> met;
        for (; state.skip_stuck(ice); state.play(engine.choose(state, ice, {.nodes = kNodesPerMove}), ice)) {
            if (!state.placing()) met.push_back(state);
        }
        // Chosen by the prediction, since to stop at the first dear proof would leave the dear ones out.
        for (; !met.empty() && predicted_proof_nodes(met.back()) < static_cast<double>(task.nodes); met.pop_back()) {
            if (predicted_proof_nodes(met.back()) < kLeastNodes) continue;
            engine.forget();
            const Solution found =
                engine.solve(met.back(), ice, met.back().turn, {.nodes = 30 * task.nodes}, Goal::kLine);
            write(SizeRow{cost_terms_of(met.back()), static_cast<float>(found.nodes)});
        }
    }
}

}  // namespace fishcore::training
