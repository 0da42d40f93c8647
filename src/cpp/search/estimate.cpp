#include "search/estimate.h"

#include "search/evaluation.h"

namespace fishcore {
namespace {

// Values are seen from the side to move: the player, or the rivals together.
class Searcher {
  public:
    Searcher(Worker& worker, int player) : worker_(worker), ice_(worker.ice), player_(player) {}

    Value search(const State& state, int depth, Value alpha, Value beta, Move* root = nullptr) {
        const Key<2> key = key_of(state);
        const std::uint64_t hash = key.hash();
        const Value base = sign(state) * state.margin(player_);
        Finding known = worker_.tables.estimates.find(key, hash);
        if (root == nullptr && known.effort >= depth) {
            if (base + known.low >= beta) return base + known.low;
            if (base + known.high <= alpha) return base + known.high;
        }
        RankedMoves moves(state.moves(ice_), [&](Move move) {
            if (move == known.move) return RankedMoves::kTopRank;
            if (depth == 1) return ice_.worth_at(move.to) + 40 * count(slides(move.to, state.free));
            return after(state, move, 0, -kInfinite, kInfinite);
        });
        Value best = -kInfinite;
        const Value floor = alpha;
        visit_moves(depth > 3 ? worker_.claims : nullptr, hash, moves, true, [&](Move move) {
            const bool scout = best > -kInfinite && depth > 1;
            Value value = after(state, move, depth - 1, alpha, scout ? alpha + 1 : beta);
            if (scout && value > alpha && value < beta) value = after(state, move, depth - 1, alpha, beta);
            best = std::max(best, value);
            if (value > alpha) {
                alpha = value;
                known.move = move;
                if (root != nullptr) *root = move;
            }
            return alpha >= beta;
        });
        Finding found{.move = known.move, .effort = depth};
        if (best > floor) found.low = best - base;
        if (best < beta) found.high = best - base;
        worker_.tables.estimates.store(key, hash, found, worker_.meter);
        return best;
    }

    std::vector<Move> line(State state, Move move, int depth) const {
        std::vector<Move> line;
        while (std::ssize(line) < depth && state.moves(ice_).contains(move)) {
            line.push_back(move);
            state = state.played(move, ice_);
            state.skip_stuck(ice_);
            const Key<2> key = key_of(state);
            move = worker_.tables.estimates.find(key, key.hash()).move;
        }
        return line;
    }

    int sign(const State& state) const { return state.turn == player_ ? 1 : -1; }

  private:
    Value after(const State& state, Move move, int depth, Value alpha, Value beta) {
        worker_.meter.tick();
        State next = state.played(move, ice_);
        if (!next.skip_stuck(ice_)) return sign(state) * next.margin(player_);
        if (depth == 0) return sign(state) * margin_in(expected_scores(next, worker_), next.players, player_);
        return sign(next) == sign(state) ? search(next, depth, alpha, beta) : -search(next, depth, -beta, -alpha);
    }

    // No proof rests on these entries, so a hash may stand for most of the position.
    Key<2> key_of(const State& state) const {
        std::uint64_t rest = Key<4>{state.penguins, std::bit_cast<std::uint32_t>(state.hand)}.hash();
        for (int rival = 0; rival < state.players; ++rival) {
            if (rival != player_) rest = rest * 1000003 + (state.best_rival(player_) - state.score[rival]);
        }
        return {{state.free, rest | 1}, static_cast<std::uint32_t>((state.players * 4 + player_) * 4 + state.turn)};
    }

    Worker& worker_;
    const Ice& ice_;
    int player_;
};

}  // namespace

void deepen(Crew& crew, const State& state, int player, int depth, Estimate& estimate,
            const std::function<void()>& on_progress) {
    Searcher lead(crew.lead(), player);
    while (estimate.depth < std::min(depth, count(state.free))) {
        const int next = estimate.depth + 1;
        std::atomic<Move> best = kNoMove;
        const auto job = [&](Worker& worker) {
            Move move = kNoMove;
            const Value value = Searcher(worker, player).search(state, next, -kInfinite, kInfinite, &move);
            best = move;
            return value;
        };
        estimate.margin = lead.sign(state) * (next > 3 ? crew.race(job) : job(crew.lead()));
        estimate.line = lead.line(state, best, next);
        estimate.depth = next;
        on_progress();
    }
}

}  // namespace fishcore
