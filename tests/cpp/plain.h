// The answer to check against: alpha-beta over the rules alone, which knows nothing of regions or reach.
#pragma once

#include <vector>

#include "board/state.h"
#include "runtime/transposition_table.h"

namespace fishcore::checks {

class Plain {
  public:
    // With two players, `passer` may pass whenever the other can move.
    void start(const Ice& ice, int player, int passer = -1) {
        passer_ = passer;
        ice_ = ice;
        player_ = player;
        ++generation_;
    }

    Value margin(State state, Value alpha = -kInfinite, Value beta = kInfinite) {
        const Value now = state.margin(player_);
        if (!state.skip_stuck(ice_)) return now;
        const State key = without_lead(state);
        Entry& slot =
            known_[Key<4>{{key.free, key.penguins[0], key.penguins[1] * 3 + key.penguins[2], gaps(key)}, key.turn}
                       .hash() %
                   known_.size()];
        const Value all = ice_.worth(state.free);
        Entry known = slot.generation == generation_ && slot.key == key ? slot : Entry{key, -all, all, generation_};
        if (now + known.low >= beta || known.low == known.high) return now + known.low;
        if (now + known.high <= alpha) return now + known.high;
        const bool ours = state.turn == player_;
        Value best = ours ? -kInfinite : kInfinite;
        const Moves moves = state.moves(ice_);
        const bool may_pass = state.turn == passer_ && state.can_move(state.after(passer_), ice_);
        for (int i = 0; i < moves.size() + (may_pass ? 1 : 0); ++i) {
            State next = i < moves.size() ? state.played(moves[i], ice_) : state;
            next.turn = state.after(state.turn);
            best = ours ? std::max(best, margin(next, std::max(alpha, best), beta))
                        : std::min(best, margin(next, alpha, std::min(beta, best)));
            if (ours ? best >= beta : best <= alpha) break;
        }
        if (best > alpha) known.low = best - now;
        if (best < beta) known.high = best - now;
        slot = known;
        return best;
    }

  private:
    struct Entry {
        State key;
        Value low = 0;
        Value high = 0;
        int generation = 0;
    };

    static std::uint64_t gaps(const State& key) {
        return -(key.score[0] + 3 * key.score[1] + 7 * key.score[2] + 13 * key.score[3]);
    }

    State without_lead(State state) const {
        const Value best = state.best_rival(player_);
        for (int player = 0; player < state.players; ++player) state.score[player] -= best;
        state.score[player_] = 0;
        return state;
    }

    Ice ice_;
    int player_ = 0;
    int passer_ = -1;
    int generation_ = 0;
    std::vector<Entry> known_ = std::vector<Entry>(1 << 18);
};

}  // namespace fishcore::checks
