// The exact null-window search for two players once placing has ended.
#pragma once

#include "solve/context.h"
#include "solve/move_picker.h"

namespace fishcore {

class TwoPlayerSearch {
  public:
    explicit TwoPlayerSearch(ProofContext& context)
        : context_(context), ice_(context.ice), table_(context.tables.two_players) {}

    // Answers a Probe with a bound on the proven side.
    Value test(const State& state, Relaxation game, Value beta) { return test(Node::of(state), {game, beta, 0}); }
    Value test(const Node& node, Probe probe) { return test_live(node, node.live(), probe); }

    // The move that last succeeded here, if the table has one.
    Move tt_move(const State& state, Relaxation game);

  private:
    // The best slide so far.
    struct Outcome {
        Value value;
        Move move;
        Relaxation game;  // in which the value is proven

        // True if child `i` reaches `beta`.
        bool takes(Value found, Value beta, const Children& children, int i) {
            value = std::max(value, found);
            if (found >= beta) move = children.move(i);
            return found >= beta;
        }
    };

    static Key<2> key_of(const Node& node) { return {{node.free() | node.mover, node.free() | node.rival}}; }

    Move stored_move(const Node& node) const {
        const Key<2> key = key_of(node);
        return table_.find(key, key.hash()).move;
    }

    Value test_live(const Node& node, Bitboard live, Probe probe);
    Value cash_in(const Node& node, Bitboard live, Relaxation& game);
    Value search(const Node& node, Probe probe);
    Value search_unknown(const Node& node, Probe probe, std::uint64_t hash, Entry known);
    Outcome decide(const Node& node, Probe probe, std::uint64_t hash, Move known);
    Value sum_lower_bound(const Node& node, Value beta, int cut_logit, bool moves_first, Move& start);
    Value test_rest(const Node& rest, Probe probe, bool moves_first);
    Value value_aside(const Node& aside, Relaxation game);
    void try_slides(const Node& node, Probe probe, std::uint64_t hash, Outcome& outcome);
    bool static_cutoff(Children& children, Probe probe, Outcome& outcome);
    bool transposition_cutoff(Children& children, Probe probe, Outcome& outcome, Candidates& open);
    bool search_moves(const Children& children, Probe probe, std::uint64_t hash, Outcome& outcome, Candidates& open);

    ProofContext& context_;
    const Ice& ice_;
    TranspositionTable<2>& table_;
    Move killer_ = kNoMove;  // the last slide to succeed
};

}  // namespace fishcore
