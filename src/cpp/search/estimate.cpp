#include "search/estimate.h"

#include "search/evaluation.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 2;  // the depth from which threads divide the moves between them
// Self-play found all four flat over a wide range.
constexpr Value kDoubt = kFish * 5 / 4;  // how far a search may move the evaluation
constexpr Value kDoubtPerPly = kFish * 3 / 8;
constexpr int kFullMoves = 3;        // later ones lose a ply
constexpr Value kLagPerPly = kFish;  // and another for each time that they look this much worse than the best

constexpr Value doubt_at(int depth) { return kDoubt + kDoubtPerPly * depth; }

// A position cut down to what is still fought over, with the evaluation's opinion of it.
struct Judged {
    State state;
    Value margin;  // the player's
};

// The best first move that any thread has found in one iteration. It outlives a search that is stopped.
class Leader {
  public:
    explicit Leader(Move move) : favourite(move), packed_(packed(-kInfinite, move)) {}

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
class Searcher {
  public:
    Searcher(Worker& worker, int player, Blur blur) : worker_(worker), ice_(worker.ice), player_(player), blur_(blur) {}

    void search_root(const State& state, int depth, Leader& leader) {
        Window window{-kInfinite, kInfinite, -kInfinite, leader.favourite};
        explore(state, depth, key_of(state).hash(), window, &leader);
    }

    Value search(const State& state, int depth, Value alpha, Value beta) {
        const Key<2> key = key_of(state);
        const std::uint64_t hash = key.hash();
        const Value base = sign(state) * state.margin(player_);
        const Finding known = worker_.tables.estimates.find(key, hash);
        if (known.effort >= depth) {
            if (base + known.low >= beta) return base + known.low;
            if (base + known.high <= alpha) return base + known.high;
        }
        Window window{alpha, beta, -kInfinite, known.move};
        if (depth == 1) {
            glance(state, window);
        } else {
            explore(state, depth, hash, window, nullptr);
        }
        Finding found{.move = window.move, .effort = depth};
        if (window.best > alpha) found.low = window.best - base;
        if (window.best < beta) found.high = window.best - base;
        worker_.tables.estimates.store(key, hash, found, worker_.meter);
        return window.best;
    }

    std::vector<Move> line(State state, Move move, int depth) {
        std::vector<Move> line;
        State contested = state;
        Reaches reaches;
        while (std::ssize(line) < depth && state.moves(ice_).contains(move)) {
            line.push_back(move);
            contested = state = state.played(move, ice_);
            if (!state.skip_stuck(ice_) || !keep_contested(contested, worker_, reaches)) break;
            const Key<2> key = key_of(contested);
            move = worker_.tables.estimates.find(key, key.hash()).move;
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

    Judged judge(const State& state, Move move) {
        worker_.meter.tick();
        Judged next{state.played(move, ice_), 0};
        Reaches reaches;
        const bool goes_on = keep_contested(next.state, worker_, reaches);
        next.margin = next.state.margin(player_);
        if (!goes_on) return next;
        // Most positions come up again: by another order of moves, in the next iteration, or on another thread.
        const Key<2> key = key_of(next.state);
        const std::uint64_t hash = key.hash();
        Finding to_come = worker_.tables.judgements.find(key, hash);
        if (to_come.low != to_come.high) {
            to_come.low = to_come.high = contested_margin(next.state, player_, ice_, reaches) - next.margin;
            worker_.tables.judgements.store(key, hash, to_come, worker_.meter);
        }
        next.margin += to_come.low;
        return next;
    }

    // The last ply. Evaluations are dear, so the moves most likely to end it go first.
    void glance(const State& state, Window& window) {
        if (!worker_.history) worker_.history = std::make_unique<History>();
        auto& history = (*worker_.history)[state.turn == player_ ? 0 : 1];
        const Moves all = state.moves(ice_);
        Ranking moves(all, [&](Move move) {
            return move == window.move ? Ranking::kTop : history[move.from][move.to] + 64 * ice_.fish[move.to];
        });
        while (!moves.empty()) {
            const Move move = all[moves.take_best()];
            const Value value = sign(state) * judge(state, move).margin;
            const bool better = value > window.alpha;
            std::int16_t& merit = history[move.from][move.to];
            merit = static_cast<std::int16_t>(merit + ((better ? 2048 : 0) - merit) / (better ? 4 : 8));
            if (window.takes(move, value)) return;
        }
    }

    // `leader` is null except at the root.
    void explore(const State& state, int depth, std::uint64_t hash, Window& window, Leader* leader) {
        const Moves all = state.moves(ice_);
        int tried = 0;
        const auto visit = [&](Move move, const Judged& next, Value lag) {
            const Value error = leader != nullptr ? blur_.error(state, move) : 0;
            if (leader != nullptr && tried != 0) window.alpha = std::max(window.alpha, leader->value());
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
            if (leader != nullptr && value > alpha) leader->challenge(value + error, move);
            return window.takes(move, value + error);
        };
        const Move known = all.contains(window.move) ? window.move : kNoMove;
        if (known && visit(known, judge(state, known), 0)) return;

        std::array<Judged, kMaxMoves> children;
        Ranking moves;
        Value top = -kInfinite;
        // Threads that arrive together start at different moves, and then find each other's evaluations.
        for (int step = 0; step < all.size(); ++step) {
            const int i = (step + worker_.number * 5) % all.size();
            if (all[i] == known) continue;
            children[i] = judge(state, all[i]);
            const Value guess = sign(state) * children[i].margin;
            top = std::max(top, guess);
            // A move that `descend` would turn down at once is not worth ranking, or claiming from other threads.
            if (leader == nullptr && guess + doubt_at(depth - 1) <= window.alpha) {
                window.takes(all[i], guess);
            } else {
                moves.add(i, guess);
            }
        }
        // Unless the first move is likely to end the search, it need not be waited for.
        const bool eldest = !known && top > window.alpha + kFish / 2;
        visit_moves(depth >= kSharedFrom ? worker_.claims : nullptr, hash, moves, eldest,
                    [&](int i) { return visit(all[i], children[i], top - sign(state) * children[i].margin); });
    }

    Value descend(const State& state, const Judged& next, int depth, Value alpha, Value beta) {
        const Value guess = sign(state) * next.margin;
        if (depth <= 0 || next.state.free == 0) return guess;
        const Value doubt = doubt_at(depth);
        if (guess + doubt <= alpha || guess - doubt >= beta) return guess;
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

    Worker& worker_;
    const Ice& ice_;
    int player_;
    Blur blur_;
};

}  // namespace

void deepen(Crew& crew, const State& state, int player, int depth, Nodes enough, Estimate& estimate,
            const std::function<void()>& on_progress) {
    crew.lead().tables.estimates.open();
    crew.lead().tables.judgements.open();
    Searcher lead(crew.lead(), player, estimate.blur);
    while (estimate.depth < std::min(depth, count(state.free) + kSpareDepth)) {
        const int next = estimate.depth + 1;
        Leader leader(estimate.line.empty() ? kNoMove : estimate.line[0]);
        try {
            crew.race([&](Worker& worker) {
                Searcher(worker, player, estimate.blur).search_root(state, next, leader);
                return 0;
            });
        } catch (const Stopped&) {
            if (leader.move() != leader.favourite) estimate.line = {leader.move()};  // it has beaten the old best move
            throw;
        }
        estimate.margin = lead.sign(state) * leader.value();
        estimate.line = {leader.move()};
        estimate.depth = next;
        estimate.line = lead.line(state, leader.move(), next);
        on_progress();
        if (crew.lead().meter.nodes() >= enough) return;
    }
}

}  // namespace fishcore
