#include "play/alpha_beta.h"

#include "nn/value.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 2;  // the depth from which threads divide the moves between them
// Self-play found all four flat over a wide range.
constexpr Value kFutility = kFish * 5 / 4;  // how far a search may move the evaluation
constexpr Value kFutilityPerPly = kFish * 3 / 8;
constexpr int kFullMoves = 3;        // later ones lose a ply
constexpr Value kLagPerPly = kFish;  // and another for each time that they look this much worse than the best

constexpr Value futility_margin(int depth) { return kFutility + kFutilityPerPly * depth; }

// A position cut down to what is still fought over, with the evaluation's opinion of it.
struct Evaluated {
    State state;
    Value margin;  // the player's
};

// The best first move that any thread has found in one iteration. It outlives a search that is stopped.
class BestMove {
  public:
    explicit BestMove(Move move) : favourite(move), packed_(packed(-kInfinite, move)) {}

    const Move favourite;  // of the iteration before

    Value value() const { return static_cast<Value>(packed_.load() >> 16); }
    Move move() const { return std::bit_cast<Move>(static_cast<std::uint16_t>(packed_.load())); }
    void challenge(Value value, Move move) {
        for (std::int64_t old = packed_;
             old >> 16 < value && !packed_.compare_exchange_weak(old, packed(value, move));) {
        }
    }

  private:
    static std::int64_t packed(Value value, Move move) {
        return std::int64_t{value} << 16 | std::bit_cast<std::uint16_t>(move);
    }

    std::atomic<std::int64_t> packed_;
};

// Values are seen from the side to move: the player, or the rivals together.
class AlphaBeta {
  public:
    AlphaBeta(PlayTables& tables, SearchThread& thread, int player, Skill skill)
        : tables_(tables),
          thread_(thread),
          solo_(tables.solo, thread),
          ice_(tables.solo.ice),
          history_(tables.histories[thread.number]),
          player_(player),
          skill_(skill) {}

    void search_root(const State& state, int depth, BestMove& best_move) {
        Window window{-kInfinite, kInfinite, -kInfinite, best_move.favourite};
        search_moves(state, depth, key_of(state).hash(), window, &best_move);
    }

    Value margin_of(const State& state, int depth) {
        const Evaluated cut = evaluate(state);
        if (depth == 0 || cut.state.free == 0) return cut.margin;
        return sign(cut.state) * search(cut.state, depth, -kInfinite, kInfinite);
    }

    Value search(const State& state, int depth, Value alpha, Value beta) {
        const Key<2> key = key_of(state);
        const std::uint64_t hash = key.hash();
        const Value base = sign(state) * state.margin(player_);
        const Entry known = tables_.estimates.find(key, hash);
        if (known.work >= depth) {
            if (base + known.low >= beta) return base + known.low;
            if (base + known.high <= alpha) return base + known.high;
        }
        Window window{alpha, beta, -kInfinite, known.move};
        if (depth == 1) {
            search_frontier(state, window);
        } else {
            search_moves(state, depth, hash, window, nullptr);
        }
        Entry found{.move = window.move, .work = depth};
        if (window.best > alpha) found.low = window.best - base;
        if (window.best < beta) found.high = window.best - base;
        tables_.estimates.store(key, hash, found, thread_.counter);
        return window.best;
    }

    std::vector<Move> line(State state, Move move, int depth) {
        std::vector<Move> line;
        State contested = state;
        Reaches reaches;
        while (std::ssize(line) < depth && state.moves(ice_).contains(move)) {
            line.push_back(move);
            contested = state = state.played(move, ice_);
            if (!state.skip_stuck(ice_) || !keep_contested(contested, solo_, reaches)) break;
            const Key<2> key = key_of(contested);
            move = tables_.estimates.find(key, key.hash()).move;
        }
        return line;
    }

    int sign(const State& state) const { return state.turn == player_ ? 1 : -1; }

  private:
    struct Window {
        Value alpha;
        Value beta;
        Value best;
        Move move;

        // True if `value` ends the search of this position.
        bool takes(Move tried, Value value) {
            best = std::max(best, value);
            if (value > alpha) {
                alpha = value;
                move = tried;
            }
            return alpha >= beta;
        }
    };

    Evaluated evaluate(const State& state, Move move) { return evaluate(state.played(move, ice_)); }

    Evaluated evaluate(const State& state) {
        thread_.counter.tick();
        Evaluated next{state, 0};
        Reaches reaches;
        const bool goes_on = keep_contested(next.state, solo_, reaches);
        next.margin = next.state.margin(player_);
        if (!goes_on) return next;
        // Most positions come up again: by another order of moves, in the next iteration, or on another thread.
        const Key<2> key = key_of(next.state);
        const std::uint64_t hash = key.hash();
        Entry to_come = tables_.evaluations.find(key, hash);
        if (to_come.low != to_come.high) {
            to_come.low = to_come.high = contested_margin(next.state, player_, ice_, reaches) - next.margin;
            tables_.evaluations.store(key, hash, to_come, thread_.counter);
        }
        next.margin += to_come.low;
        return next;
    }

    // The last ply. Evaluations are dear, so the moves most likely to end it go first.
    void search_frontier(const State& state, Window& window) {
        if (!history_) history_ = std::make_unique<History>();
        auto& history = (*history_)[state.turn == player_ ? 0 : 1];
        const Moves all = state.moves(ice_);
        ScoredMoves moves(all, [&](Move move) {
            return move == window.move ? ScoredMoves::kTop : history[move.from][move.to] + 64 * ice_.fish[move.to];
        });
        while (!moves.empty()) {
            const Move move = all[moves.take_best()];
            const Value value = sign(state) * evaluate(state, move).margin;
            const bool better = value > window.alpha;
            std::int16_t& merit = history[move.from][move.to];
            merit = static_cast<std::int16_t>(merit + ((better ? 2048 : 0) - merit) / (better ? 4 : 8));
            if (window.takes(move, value)) return;
        }
    }

    // `best_move` is null except at the root.
    void search_moves(const State& state, int depth, std::uint64_t hash, Window& window, BestMove* best_move) {
        const Moves all = state.moves(ice_);
        int tried = 0;
        const auto visit = [&](Move move, const Evaluated& next, Value lag) {
            const Value error = best_move != nullptr ? skill_.error(state, move) : 0;
            if (best_move != nullptr && tried != 0) window.alpha = std::max(window.alpha, best_move->value());
            const Value alpha = window.alpha - error;
            Value value = 0;
            if (tried++ == 0) {
                value = descend(state, next, depth - 1, alpha, window.beta);
            } else {
                // Moves that look worse than the best get a shallower search, unless it surprises.
                const int reduced = std::max(depth - 1 - (tried > kFullMoves ? 1 : 0) - lag / kLagPerPly, 0);
                value = descend(state, next, reduced, alpha, alpha + 1);
                if (value > alpha && reduced < depth - 1) value = descend(state, next, depth - 1, alpha, alpha + 1);
                if (value > alpha && value < window.beta) value = descend(state, next, depth - 1, alpha, window.beta);
            }
            if (best_move != nullptr && value > alpha) best_move->challenge(value + error, move);
            return window.takes(move, value + error);
        };
        const Move known = all.contains(window.move) ? window.move : kNoMove;
        if (known && visit(known, evaluate(state, known), 0)) return;

        std::array<Evaluated, kMaxMoves> children;
        ScoredMoves moves;
        Value top = -kInfinite;
        // Threads that arrive together start at different moves, and then find each other's evaluations.
        for (int step = 0; step < all.size(); ++step) {
            const int i = (step + thread_.number * 5) % all.size();
            if (all[i] == known) continue;
            children[i] = evaluate(state, all[i]);
            const Value guess = sign(state) * children[i].margin;
            top = std::max(top, guess);
            // A move that `descend` would turn down at once is not worth ranking, or marking as busy.
            if (best_move == nullptr && guess + futility_margin(depth - 1) <= window.alpha) {
                window.takes(all[i], guess);
            } else {
                moves.add(i, guess);
            }
        }
        // Unless the first move is likely to end the search, it need not be waited for.
        const bool eldest = !known && top > window.alpha + kFish / 2;
        visit_moves(depth >= kSharedFrom ? thread_.busy : nullptr, hash, moves, eldest,
                    [&](int i) { return visit(all[i], children[i], top - sign(state) * children[i].margin); });
    }

    Value descend(const State& state, const Evaluated& next, int depth, Value alpha, Value beta) {
        const Value guess = sign(state) * next.margin;
        if (depth <= 0 || next.state.free == 0) return guess;
        const Value futility = futility_margin(depth);
        if (guess + futility <= alpha || guess - futility >= beta) return guess;
        if (sign(next.state) == sign(state)) return search(next.state, depth, alpha, beta);
        return -search(next.state, depth, -beta, -alpha);
    }

    // No proof rests on these entries, so a hash may stand for most of the position.
    Key<2> key_of(const State& state) const {
        std::uint64_t rest = Key<4>{state.penguins, std::bit_cast<std::uint32_t>(state.hand)}.hash();
        for (int rival = 0; rival < state.players; ++rival) {
            if (rival != player_) rest = rest * 1000003 + (state.best_rival(player_) - state.score[rival]);
        }
        return {{state.free, rest | 1}, static_cast<std::uint32_t>((state.players * 4 + player_) * 4 + state.turn)};
    }

    PlayTables& tables_;
    SearchThread& thread_;
    SoloSolver solo_;
    const Ice& ice_;
    std::unique_ptr<History>& history_;
    int player_;
    Skill skill_;
};

}  // namespace

void PlayTables::open(int threads) {
    estimates.open();
    evaluations.open();
    if (std::ssize(histories) < threads) histories.resize(threads);
}

Value estimate_margin(PlayTables& tables, SearchThread& thread, const State& state, int player, int depth) {
    return AlphaBeta(tables, thread, player, {}).margin_of(state, depth);
}

void deepen(ThreadPool& pool, PlayTables& tables, const State& state, int player, Estimate& estimate) {
    tables.open(pool.threads());
    const int depth = estimate.depth + 1;
    BestMove best(estimate.line.empty() ? kNoMove : estimate.line[0]);
    try {
        pool.race([&](SearchThread& thread) {
            AlphaBeta(tables, thread, player, estimate.skill).search_root(state, depth, best);
            return 0;
        });
    } catch (const Stopped&) {
        if (best.move() != best.favourite) estimate.line = {best.move()};  // it has beaten the old best move
        throw;
    }
    AlphaBeta main(tables, pool.main(), player, estimate.skill);
    estimate.margin = main.sign(state) * best.value();
    estimate.line = {best.move()};
    estimate.depth = depth;
    estimate.line = main.line(state, best.move(), depth);
}

}  // namespace fishcore
