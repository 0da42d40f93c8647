#include "long_proof/adviser.h"

#include "solve/move_picker.h"
#include "solve/quick_evaluation.h"

namespace fishcore {
namespace {

constexpr std::size_t kBytes = std::size_t{4} << 20;

}  // namespace

Adviser::Adviser(const Ice& ice) : table_(kBytes) {
    table_.ice = ice;
    table_.catches.open();
}

Value Adviser::estimate(State state) {
    state.score = {};
    return margin_by_value_network(state, solo_);
}

std::vector<Move> Adviser::order(const State& state, Question question) {
    if (state.placing()) return by_estimate(state);
    const Node whole = Node::of(state);
    if (whole.contested() == 0) return by_estimate(state);
    Probe probe{question.game, question.beta, 0};
    if (state.turn != 0) probe = probe.after(0);
    const Node node = live_part(whole, probe, solo_);
    Children children(node, node.free());
    const Candidates open = Candidates::all(children, solo_);
    std::vector<Move> moves;
    for (MovePicker picker(children, open, probe, solo_); !picker.moves.empty();)
        moves.push_back(children.move(picker.moves.take_best()));
    return moves;
}

std::vector<Move> Adviser::by_estimate(const State& state) {
    const Moves all = state.moves(solo_.ice());
    const auto rank = [&](Move move) {
        return solo_.ice().worth_at(move.to) + (state.turn == 0 ? 1 : -1) * estimate(state.played(move, solo_.ice()));
    };
    std::vector<Move> moves;
    for (ScoredMoves ranked(all, rank); !ranked.empty();) moves.push_back(all[ranked.take_best()]);
    return moves;
}

}  // namespace fishcore
