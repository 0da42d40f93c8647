#include "play/alpha_beta.h"

#include <utility>

#include "endgame/contested.h"
#include "play/handover.h"
#include "play/line.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 2;  // the depth from which threads divide the moves between them
// Self-play found all of these flat over a wide range.
constexpr Value kFutility = kFish * 5 / 2;  // how far a search may move the evaluation
constexpr Value kFutilityPerPly = kFish * 5 / 8;
constexpr int kLagPerPly = Opinion::kLagUnit * 13 / 16;  // a move loses a ply for each such lag in the policy
constexpr Value kLossPerPly = kFish;                     // and for each such drop of the evaluation
constexpr Value kLossPerPlyAtRoot = kFish * 5 / 8;       // where only that counts

constexpr Value futility_margin(int depth) { return kFutility + kFutilityPerPly * depth; }

constexpr int kProvenFrom = 3;  // plies: a shorter search sees just that far, which grades puzzles

// Several times the nodes that a search of this depth takes, since an exact value is worth more.
constexpr double nodes_worth(int depth) { return depth == 0 ? 80 : 1.5 * nodes_worth(depth - 1); }

// A position cut down to what is still fought over, with the network's opinion of it.
struct Evaluated {
    State state;
    Value margin;  // the player's
    Opinion opinion;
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
          prover_(tables.proof, thread),
          ice_(tables.solo.ice),
          player_(player),
          skill_(skill) {}

    void search_root(const State& state, int depth, BestMove& best_move) {
        // The policy knows nothing of private slides, so the first moves are ranked by their values.
        const Moves moves = state.moves(ice_);
        std::array<Value, kMaxMoves> guesses{};
        for (int step = 0; step < moves.size(); ++step) {
            const int i = (step + thread_.number * 5) % moves.size();  // threads then find each other's evaluations
            guesses[i] = sign(state) * evaluate(state, moves[i]).margin + skill_.error(state, moves[i]);
        }
        Evaluated root{state, *std::max_element(guesses.begin(), guesses.begin() + moves.size()), {}};
        for (int i = 0; i < std::min<int>(moves.size(), root.opinion.lags.size()); ++i)
            root.opinion.lags[i] = static_cast<std::uint8_t>(
                std::min((root.margin - guesses[i]) * kLagPerPly / kLossPerPlyAtRoot, Opinion::kMostLag));
        root.margin *= sign(state);
        Window window{-kInfinite, kInfinite, -kInfinite, best_move.favourite};
        search_moves(root, depth, key_of(state).hash(), window, &best_move);
    }

    Value search(const Evaluated& node, int depth, Value alpha, Value beta) {
        const State& state = node.state;
        const Key<2> key = key_of(state);
        const std::uint64_t hash = key.hash();
        const Value base = sign(state) * state.margin(player_);
        const Entry known = tables_.estimates.find(key, hash);
        if (known.work >= depth) {
            if (base + known.low >= beta) return base + known.low;
            if (base + known.high <= alpha) return base + known.high;
        }
        const Value guess = sign(state) * node.margin;
        if (depth >= kProvenFrom &&
            is_cheaper_to_prove(state, nodes_worth(depth), std::clamp(guess, alpha, beta) - guess))
            return margin_by_proof(prover_, state, player_, guess, alpha, beta);
        Window window{alpha, beta, -kInfinite, known.move};
        search_moves(node, depth, hash, window, nullptr);
        Entry found{.move = window.move, .work = depth};
        if (window.best > alpha) found.low = window.best - base;
        if (window.best < beta) found.high = window.best - base;
        tables_.estimates.store(key, hash, found, thread_.counter);
        return window.best;
    }

    std::vector<Move> line(const State& state, Move move, int depth) {
        return line_from(state, move, depth, solo_, [this](const State& contested) {
            const Key<2> key = key_of(contested);
            return tables_.estimates.find(key, key.hash()).move;
        });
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
        Evaluated next{state, 0, {}};
        Reaches reaches;
        if (keep_contested(next.state, solo_, reaches))
            next.opinion = tables_.opinion(next.state, reaches, thread_.counter, lone_in(state, player_));
        next.margin = margin_by(next.opinion, next.state, player_);
        return next;
    }

    // The less likely a move is to be the best, the shallower its search, unless that surprises. The least likely are
    // not even evaluated. `best_move` is null except at the root.
    void search_moves(const Evaluated& node, int depth, std::uint64_t hash, Window& window, BestMove* best_move) {
        const State& state = node.state;
        const Moves all = state.moves(ice_);
        const auto plies_lost = [&](int i) { return all[i] == window.move ? 0 : node.opinion.lag(i) / kLagPerPly; };
        ScoredMoves moves;
        for (int i = 0; i < all.size(); ++i) {
            if (all[i] == window.move) {
                moves.add(i, ScoredMoves::kTop);
            } else if (best_move != nullptr || node.opinion.lag(i) <= kLagPerPly * depth + kLagPerPly / 2) {
                moves.add(i, -node.opinion.lag(i));
            }
        }
        bool first = true;
        // Unless the first move is likely to end the search, it need not be waited for.
        const bool eldest = best_move != nullptr || sign(state) * node.margin > window.alpha;
        visit_moves(depth >= kSharedFrom ? thread_.busy : nullptr, hash, moves, eldest, [&](int i) {
            const Evaluated next = evaluate(state, all[i]);
            const Value error = best_move != nullptr ? skill_.error(state, all[i]) : 0;
            if (best_move != nullptr && !first) window.alpha = std::max(window.alpha, best_move->value());
            const Value alpha = window.alpha - error;
            Value value = 0;
            if (std::exchange(first, false)) {
                value = descend(state, next, depth - 1, alpha, window.beta);
            } else {
                const int loss =
                    best_move != nullptr ? 0 : std::max(sign(state) * (node.margin - next.margin), 0) / kLossPerPly;
                const int reduced = std::max(depth - 1 - plies_lost(i) - loss, 0);
                value = descend(state, next, reduced, alpha, alpha + 1);
                if (value > alpha && reduced < depth - 1) value = descend(state, next, depth - 1, alpha, alpha + 1);
                if (value > alpha && value < window.beta) value = descend(state, next, depth - 1, alpha, window.beta);
            }
            if (best_move != nullptr && value > alpha) best_move->challenge(value + error, all[i]);
            return window.takes(all[i], value + error);
        });
    }

    Value descend(const State& state, const Evaluated& next, int depth, Value alpha, Value beta) {
        const Value guess = sign(state) * next.margin;
        if (depth <= 0 || next.state.free == 0) return guess;
        const Value futility = futility_margin(depth);
        if (guess + futility <= alpha || guess - futility >= beta) return guess;
        if (sign(next.state) == sign(state)) return search(next, depth, alpha, beta);
        return -search(next, depth, -beta, -alpha);
    }

    Key<2> key_of(const State& state) const { return loose_key_of(state, lone_in(state, player_)); }

    PlayTables& tables_;
    SearchThread& thread_;
    SoloSolver solo_;
    ProofContext prover_;
    const Ice& ice_;
    int player_;
    Skill skill_;
};

}  // namespace

void deepen(ThreadPool& pool, PlayTables& tables, const State& state, int player, Skill skill, Estimate& estimate) {
    tables.open();
    const int depth = estimate.depth + 1;
    BestMove best(estimate.line.empty() ? kNoMove : estimate.line[0]);
    try {
        pool.race([&](SearchThread& thread) {
            AlphaBeta(tables, thread, player, skill).search_root(state, depth, best);
            return 0;
        });
    } catch (const Stopped&) {
        if (best.move() != best.favourite) estimate.line = {best.move()};  // it has beaten the old best move
        throw;
    }
    AlphaBeta main(tables, pool.main(), player, skill);
    estimate.margin = main.sign(state) * best.value();
    estimate.line = {best.move()};
    estimate.depth = depth;
    estimate.line = main.line(state, best.move(), depth);
}

}  // namespace fishcore
