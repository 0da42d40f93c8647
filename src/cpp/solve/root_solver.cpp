#include "solve/root_solver.h"

#include <stdexcept>

#include "solve/next_probe.h"
#include "solve/paranoid_search.h"

namespace fishcore {
namespace {

constexpr int kHardCatchFrom = 23;  // private floes

// The lowest and highest margin for the side to move, given the least and the most that each player ends with.
std::pair<Value, Value> bounds_between(const State& least, const State& most, int player) {
    const Value lower = least.score[player] - most.best_rival(player);
    const Value upper = most.score[player] - least.best_rival(player);
    return least.turn == player ? std::pair{lower, upper} : std::pair{-upper, -lower};
}

}  // namespace

Proof::Proof(const State& state, const Ice& ice, int player)
    : state_(state), player_(player), side_(state.turn == player ? 1 : -1) {
    const Moves moves = state.moves(ice);
    root_.open = moves_ = moves.size();
    first_move_ = moves[0];
    // Whatever is played, nobody loses points or takes more than is within reach.
    State most = state;
    for (int other = 0; other < state.players; ++other)
        most.score[other] += ice.worth(state.placing() ? state.free : reach(state.penguins[other], state.free));
    std::tie(low_, high_) = bounds_between(state, most, player);
    claimed_low_ = likely_low_ = low_;
    claimed_high_ = likely_high_ = high_;
    safe_ = {kNoMove, low_};
}

Move Proof::move(Move favourite) const {
    if (safe_.move && (safe_.margin >= 0 || safe_.margin == high_)) return safe_.move;
    if (likely_move_ && (low_ >= 0 || low_ == high_ || !favourite)) return likely_move_;
    return favourite ? favourite : first_move_;
}

RootSolver::RootSolver(ThreadPool& pool, ProofTables& tables, Proof& proof, std::function<void()> on_progress)
    : pool_(pool),
      main_(tables, pool.main()),
      ice_(main_.ice),
      proof_(proof),
      state_(proof.state_),
      low_(proof.low_),
      high_(proof.high_),
      on_progress_(std::move(on_progress)) {}

// As ParanoidSearch::test, but from the player's side only if `ours`, and otherwise from the rivals'.
Value RootSolver::test(const State& state, bool ours, Relaxation game, Value beta, int cut_logit, RootMoves* root) {
    return pool_.race([&](SearchThread& thread) {
        ProofContext context(main_.tables, thread);
        context.root = root;
        ParanoidSearch search(context, proof_.player_);
        return ours ? search.test(state, game, beta, cut_logit)
                    : -search.test(state, flipped(game), 1 - beta, -cut_logit);
    });
}

// The game that can prove the expected answer. The search for two players goes between the relaxed games by itself.
Relaxation RootSolver::game_for(bool expected) const {
    return state_.players == 2 ? kReal : expected ? kTheyAreFavoured : kWeAreFavoured;
}

// Tests the position, and keeps whatever that proves about the real game.
Value RootSolver::probe(Relaxation game, Value beta, bool expected) {
    if (const Value testing = proof_.side_ > 0 ? beta : 1 - beta; proof_.testing_ != testing) {
        proof_.testing_ = testing;
        proof_.root_.open = proof_.moves_;
    }
    proof_.root_.success = kNoMove;
    const Value value = test(state_, proof_.side_ > 0, game, beta, expected ? 1 : -1, &proof_.root_);
    proof_.testing_.reset();
    if (value >= beta && game != kWeAreFavoured) {
        low_ = value;
        const Move move = proof_.root_.success;
        const Move likely = move ? move : tt_move(state_);
        if (likely && state_.moves(ice_).contains(likely)) proof_.likely_move_ = likely;
    } else if (value < beta && game != kTheyAreFavoured) {
        high_ = value;
    } else {
        return value;
    }
    claim_bounds();
    on_progress_();
    return value;
}

// The move for a bound below a draw can wait until that proves to be the margin. A limit may fall between a bound and
// its move, so every task starts here.
void RootSolver::claim_bounds() {
    if (proof_.safe_.margin < low_ && (low_ >= 0 || !is_open()))
        proof_.safe_ = {find_move(state_, low_, preferred_, proof_.likely_move_), low_};
    proof_.claimed_low_ = low_;
    proof_.claimed_high_ = high_;
}

// Leaves both bounds on one side of `beta`. The relaxed game that can prove the expected answer goes first.
void RootSolver::decide(Value beta, bool expected) {
    const auto decided = [&] { return low_ >= beta || high_ < beta; };
    bound_catches(decided);
    for (const Relaxation game : {game_for(expected), game_for(!expected), kReal}) {
        if (!decided()) probe(game, beta, expected);
    }
}

// The relaxed games nearly always agree. So if a probe goes to the one that can prove the expected answer, a surprise
// is believed for the time being, and what is still unproven at the end is confirmed.
void RootSolver::find_margin(Value guess) {
    bound_catches([] { return false; });
    const Value now = proof_.side_ * state_.margin(proof_.player_);
    Value& low = proof_.likely_low_;
    Value& high = proof_.likely_high_;
    low = std::clamp(low, low_, high_);
    high = std::clamp(high, low_, high_);
    while (low < high) {
        const auto [beta, expected] = next_probe(low - now, high - now, proof_.side_ * guess - now, ice_);
        const Value value = probe(game_for(expected), now + beta, expected);
        (value >= now + beta ? low : high) = std::clamp(value, low, high);
    }
    while (is_open()) {
        low = high = std::clamp(low, low_, high_);
        if (low_ < low) {
            decide(low, true);
        } else {
            decide(low + 1, false);
        }
    }
}

void RootSolver::find_outcome(Value guess) {
    guess *= proof_.side_;
    decide(guess > 0 ? 1 : 0, guess > 0);
    decide(guess > 0 ? 0 : 1, guess > 0);
}

void RootSolver::compare_with(Value margin, Value guess) {
    const bool ours = proof_.side_ > 0;
    decide(ours ? margin : 1 - margin, (guess >= margin) == ours);
}

void RootSolver::tighten_bounds(Value guess, Move move) {
    bound_catches([] { return false; });
    preferred_ = move;
    if (move && proof_.safe_.move && move != proof_.safe_.move && low_ >= 0 && is_open() &&
        test(state_.played(move, ice_), proof_.side_ > 0, kTheyAreFavoured, low_) >= low_)
        proof_.safe_ = {move, low_};
    guess *= proof_.side_;
    // In whole fish, so that a search that was stopped is taken up again at the same margin.
    guess = fish_in(guess) * kFish;
    for (int gap = fish_in(std::max(guess - low_, high_ - guess)); gap > 0 && is_open(); --gap) {
        const Value width = gap * kFish - kFish / 2;
        if (low_ < guess - width) probe(kTheyAreFavoured, std::min(guess - width, high_), true);
        if (high_ > guess + width) probe(kWeAreFavoured, std::max(guess + width, low_) + 1, false);
    }
}

// The searches wait for the best catch of a private area. Where that is hard to find, good routes give bounds first.
template <class Done>
void RootSolver::bound_catches(Done done) {
    claim_bounds();
    if (done()) return;
    if (!proof_.catches_) proof_.catches_ = hard_catches();
    std::vector<Catch>& catches = *proof_.catches_;
    while (!catches.empty()) {
        count_catches(catches);
        const auto next = std::ranges::min_element(
            catches, {}, [](const Catch& known) { return std::pair{known.exact(), known.attempts}; });
        if (next->exact() || done()) return;
        // Threads make the same attempt in different orders. Only one that ends it can cut the others short.
        std::vector<Catch> improved(pool_.threads(), *next);
        const int winner = pool_.race([&](SearchThread& thread) {
            SoloSolver(main_.tables.solo, thread).improve(improved[thread.number]);
            return thread.number;
        });
        *next = improved[winner];
    }
}

std::vector<Catch> RootSolver::hard_catches() {
    if (state_.placing() || count(state_.free) < kHardCatchFrom) return {};
    const Reaches reaches = reaches_of(state_);
    std::vector<Region> regions;
    for (int player = 0; player < state_.players; ++player) {
        for (Region rest{reaches[player] & ~contested_in(reaches), state_.penguins[player]}; rest.floes != 0;)
            regions.push_back(take_region(rest));
    }
    const auto is_hard = [&](Region region) {
        return count(region.floes) >= kHardCatchFrom && !main_.solo.is_quick(region);
    };
    std::vector<Catch> catches;
    if (std::ranges::any_of(regions, is_hard)) {
        for (const Region region : regions) catches.push_back(main_.solo.first_catch(region));
    }
    return catches;
}

// Nobody can disturb a route on private floes. Only a player with no contested floe is held to the best catch.
void RootSolver::count_catches(const std::vector<Catch>& catches) {
    const Reaches reaches = reaches_of(state_);
    State least = state_;
    State most = state_;
    Move move = kNoMove;
    for (int player = 0; player < state_.players; ++player) {
        Value best = 0;
        for (const Catch& known : catches) {
            if ((known.region.penguins & state_.penguins[player]) == 0) continue;
            least.score[player] += known.low;
            best += known.high;
            if (player == state_.turn) move = known.route.front();
        }
        most.score[player] += (reaches[player] & contested_in(reaches)) == 0 ? best : ice_.worth(reaches[player]);
    }
    const auto [low, high] = bounds_between(least, most, proof_.player_);
    if (low <= low_ && high >= high_) return;
    high_ = std::min(high_, high);
    if (low > low_) {
        low_ = low;
        proof_.safe_ = {move, low_};
    }
    claim_bounds();
    on_progress_();
}

Move RootSolver::tt_move(const State& state) {
    return ParanoidSearch(main_, proof_.player_)
        .tt_move(state, state.turn == proof_.player_ ? kTheyAreFavoured : kWeAreFavoured);
}

// A move by which the side to move gets at least `value`. There must be one.
Move RootSolver::find_move(const State& state, Value value, Move preferred, Move likely) {
    const Moves all = state.moves(ice_);
    if (all.size() == 1) return all[0];
    for (const Relaxation game : {kTheyAreFavoured, kReal}) {
        ScoredMoves moves(all, [&](Move move) { return move == preferred ? 2 : move == likely ? 1 : 0; });
        while (!moves.empty()) {
            const Move move = all[moves.take_best()];
            if (test(state.played(move, ice_), state.turn == proof_.player_, game, value) >= value) return move;
        }
    }
    throw std::logic_error("no move achieves a proven bound");
}

// Once no floe is contested, everyone just follows their best route.
bool RootSolver::append_private_routes(State state) {
    if (state.placing() || contested_in(reaches_of(state)) != 0) return false;
    std::array<std::vector<Move>, kMaxPlayers> routes;
    std::array<std::size_t, kMaxPlayers> played{};
    for (int player = 0; player < state.players; ++player)
        routes[player] = main_.solo.route(state.free, state.penguins[player]);
    while (state.skip_stuck(ice_))
        state.play(proof_.line_.emplace_back(routes[state.turn].at(played[state.turn]++)), ice_);
    return true;
}

void RootSolver::find_line() {
    if (proof_.has_line()) return;
    std::vector<Move>& line = proof_.line_;
    if (line.empty()) line = {proof_.move(kNoMove)};
    State state = state_;
    for (const Move move : line) {
        state.play(move, ice_);
        state.skip_stuck(ice_);
    }
    while (state.skip_stuck(ice_) && !append_private_routes(state)) {
        const Value margin = state.turn == proof_.player_ ? proof_.lower() : -proof_.lower();
        state.play(line.emplace_back(find_move(state, margin, kNoMove, tt_move(state))), ice_);
    }
    proof_.line_is_whole_ = true;
}

}  // namespace fishcore
