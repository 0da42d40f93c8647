// What a proof searches with.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <utility>

#include "endgame/solo_solver.h"
#include "nn/opinion.h"
#include "solve/node.h"

namespace fishcore {

// Shared by all threads.
struct ProofTables {
    ProofTables(SoloTable& solo_table, std::size_t sliding_bytes, std::size_t placing_bytes)
        : solo(solo_table),
          two_players(sliding_bytes),
          paranoid(sliding_bytes),
          placements(placing_bytes),
          placing_estimates(placing_bytes / 4),
          opinions(placing_bytes / 4 * 3) {}

    SoloTable& solo;
    TranspositionTable<2> two_players;
    TranspositionTable<4> paranoid;  // three and four players; never open beside `two_players`
    TranspositionTable<4> placements;
    TranspositionTable<2> placing_estimates;  // these two are for two players, in place of `placements`
    OpinionTable opinions;
    // For training: is shown each probe whose slides the networks order, with the favourite's Prediction::cost.
    std::function<void(const Node&, const Probe&, int)> trace_hook;
};

FISHCORE_INLINE std::optional<Value> answer_in(const Entry& known, Probe probe) {
    if (known.low >= probe.beta && known.low_version <= probe.game) return known.low;
    if (known.high < probe.beta && known.high_version >= probe.game) return known.high;
    return std::nullopt;
}

// The same, or else the attacker's failure if all that it left out is beyond the probe's threshold.
FISHCORE_INLINE std::optional<Answer> recalled_from(const Entry& known, Probe probe) {
    if (const std::optional<Value> value = answer_in(known, probe)) return Answer{*value};
    const bool attacks = probe.attacks();
    const int effort = effort_in(attacks ? -known.high_version : known.low_version);
    if (effort == 0 || effort <= probe.threshold || (attacks ? known.high >= probe.beta : known.low < probe.beta))
        return std::nullopt;
    return Answer{attacks ? known.high : known.low, effort};
}

// The move to try first. One that was only enough for a much lower margin is a poor guess for this one.
inline Move fresh_move(const Entry& known, Value beta) {
    return known.low >= beta - 5 * kFish / 2 ? known.move : kNoMove;
}

// How the search of the first position's moves stands. It is for reports, and no proof rests on it.
struct RootMoves {
    std::atomic<int> open = 0;  // not yet refuted
    std::atomic<Move> success = kNoMove;
};

// One thread's own.
struct ProofContext {
    ProofContext(ProofTables& all_tables, SearchThread& own_thread)
        : tables(all_tables), ice(all_tables.solo.ice), thread(own_thread), solo(all_tables.solo, own_thread) {}

    ProofTables& tables;
    const Ice& ice;
    SearchThread& thread;
    SoloSolver solo;
    RootMoves* root = nullptr;  // null below the first position
};

// Keeps RootMoves up to date during the search of one position's moves, if that is the first position.
class RootWatch {
  public:
    RootWatch(ProofContext& context, int open)
        : context_(context), root_(std::exchange(context.root, nullptr)), open_(open) {
        if (root_ != nullptr) root_->open = open;
    }
    RootWatch(const RootWatch&) = delete;
    RootWatch& operator=(const RootWatch&) = delete;
    ~RootWatch() { context_.root = root_; }

    void note_failure() {
        if (root_ != nullptr) root_->open = std::min<int>(root_->open, --open_);
    }
    void note_success(Move move) {
        if (root_ != nullptr) root_->success = move;
    }

  private:
    ProofContext& context_;
    RootMoves* root_;
    int open_;
};

}  // namespace fishcore
