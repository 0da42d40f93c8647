#include "search/selfish.h"

#include "search/evaluation.h"

namespace fishcore {
namespace {

// Max-n: every player picks the ending with their own best margin.
Scores best_scores(Worker& worker, State state, int depth, Move* chosen = nullptr) {
    worker.meter.tick();
    if (!state.skip_stuck(worker.ice)) return state.score;
    if (depth == 0) return expected_scores(state, worker);
    Scores best{};
    Value best_margin = -kInfinite;
    for (const Move move : state.moves(worker.ice)) {
        const Scores scores = best_scores(worker, state.played(move, worker.ice), depth - 1);
        if (const Value margin = margin_in(scores, state.players, state.turn); margin > best_margin) {
            best = scores;
            best_margin = margin;
            if (chosen != nullptr) *chosen = move;
        }
    }
    return best;
}

}  // namespace

Move selfish_move(Crew& crew, const State& state, int depth) {
    Move best = state.moves(crew.lead().ice)[0];
    try {
        for (int plies = 1; plies <= std::min(depth, count(state.free)); ++plies) {
            Move move = best;
            best_scores(crew.lead(), state, plies, &move);
            best = move;
        }
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the last finished iteration stands
    }
    return best;
}

}  // namespace fishcore
