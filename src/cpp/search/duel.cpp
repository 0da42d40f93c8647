#include "search/duel.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 12;  // contested floes from which threads divide the moves between them

Front front_of(const State& state) {
    return Front::of(state.free, state.penguins[state.turn], state.penguins[state.turn ^ 1]);
}

}  // namespace

Value Duel::test(const State& state, Favour favour, Value beta) { return test(front_of(state), {favour}, beta); }

Move Duel::hint(const State& state, Favour favour) {
    Front front = front_of(state);
    Game game{favour};
    if (front.contested() == 0) return kNoMove;
    cash_in(front, game);
    const Key<2> key = key_of(front, game);
    return table_.find(key, key.hash()).move;
}

Key<2> Duel::key_of(const Front& front, Game game) {
    return {{front.free() | front.mover, front.free() | front.rival},
            static_cast<std::uint32_t>(game.favour) * 2 + (game.passes ? 1 : 0)};
}

Value Duel::test(Front front, Game game, Value beta) {
    worker_.meter.tick();
    // Nobody takes more than is within reach.
    if (const Value high = ice_.worth(front.ours); high < beta) return high;
    if (const Value low = -ice_.worth(front.theirs); low >= beta) return low;
    if (front.contested() == 0) {
        const Value lost = worker_.catcher.best(front.theirs, front.rival);
        return worker_.catcher.best(front.ours, front.mover, beta + lost) - lost;
    }
    if (game.favour == Favour::kNobody) {
        if (const Value low = test(front, {Favour::kThem}, beta); low >= beta) return low;
        if (const Value high = test(front, {Favour::kUs}, beta); high < beta) return high;
    }
    const Value cash = cash_in(front, game);
    return cash + search(front, game, beta - cash);
}

// Drops penguins that cannot move, and in a relaxed game the private regions too.
Value Duel::cash_in(Front& front, Game& game) {
    const Cells free = front.free();
    const Cells penguins = (front.mover | front.rival) & around(free);
    front.mover &= penguins;
    front.rival &= penguins;
    if (game.favour == Favour::kNobody) return 0;
    const Region live = regions_of_areas(front.contested(), free, penguins);
    if (live.penguins == penguins) return 0;
    const Value ours = worker_.catcher.best(front.ours & ~live.floes, front.mover & ~live.penguins);
    const Value theirs = worker_.catcher.best(front.theirs & ~live.floes, front.rival & ~live.penguins);
    game.passes |= (game.favour == Favour::kUs ? ours : theirs) != 0;
    front = {front.mover & live.penguins, front.rival & live.penguins, front.ours & live.floes,
             front.theirs & live.floes};
    return ours - theirs;
}

Value Duel::search(const Front& front, Game game, Value beta) {
    const Key<2> key = key_of(front, game);
    const std::uint64_t hash = key.hash();
    table_.prefetch(hash);

    // Either side can go straight for the floes that only it can reach.
    const Value all_ours = ice_.worth(front.ours);
    const Value all_theirs = ice_.worth(front.theirs);
    const Value contested = ice_.worth(front.contested());
    if (all_ours - (all_theirs - contested) < beta) {
        const Value high = all_ours - worker_.catcher.best(front.theirs & ~front.ours, front.rival);
        if (high < beta) return high;
    } else if (all_ours - contested - all_theirs >= beta) {
        const Value low = worker_.catcher.best(front.ours & ~front.theirs, front.mover) - all_theirs;
        if (low >= beta) return low;
    }

    Finding known = table_.find(key, hash);
    if (known.low >= beta) return known.low;
    if (known.high < beta) return known.high;
    const Nodes began = worker_.meter.nodes();
    Value best = expand(front, game, beta, hash, known.move);
    if (best < beta && game.passes && game.favour == Favour::kUs) {
        best = std::max(best, -test(front.passed(), game.flipped(), 1 - beta));
    }
    (best >= beta ? known.low : known.high) = best;
    known.effort = std::max(known.effort, effort_of(worker_.meter.nodes() - began));
    table_.store(key, hash, known, worker_.meter);
    return best;
}

Value Duel::expand(const Front& front, Game game, Value beta, std::uint64_t hash, Move& best_move) {
    const Moves moves(front.mover, front.free());
    const Children children(front, moves);
    RankedMoves ranked;
    for (int i = 0; i < moves.size(); ++i) {
        const Cells tied = children.ours[i] & ~children.our_near[i] & ~children.their_near[i];
        ranked.add(moves[i], moves[i] == best_move
                                 ? RankedMoves::kTopRank
                                 : ice_.worth_at(moves[i].to) + ice_.worth(children.our_near[i]) -
                                       ice_.worth(children.their_near[i]) - ice_.worth(tied) / 5 +
                                       24 * (count(children.our_slides[i]) - count(children.their_slides[i])));
    }
    Value best = -kInfinite;
    visit_moves(count(front.contested()) >= kSharedFrom ? worker_.claims : nullptr, hash, ranked, true, [&](Move move) {
        const auto i = std::find(moves.begin(), moves.end(), move) - moves.begin();
        const Front child{front.rival, front.mover ^ move.ends(), children.theirs[i], children.ours[i]};
        const Value gain = ice_.worth_at(move.to);
        best = std::max(best, gain - test(child, game.flipped(), gain - beta + 1));
        if (best >= beta) best_move = move;
        return best >= beta;
    });
    return best;
}

}  // namespace fishcore
