// The exact null-window search for two players once placing has ended.
#pragma once

#include "runtime/shared_path.h"
#include "solve/context.h"
#include "solve/move_picker.h"

namespace fishcore {

class TwoPlayerSearch {
  public:
    explicit TwoPlayerSearch(ProofContext& context)
        : context_(context), ice_(context.ice), table_(context.tables.two_players) {}

    // Answers a Probe with a bound on the proven side.
    Value test(const Node& node, Probe probe) { return answer(node, live_in(node, context_.solo), probe).value; }

    // The move that last succeeded here, if the table has one.
    Move tt_move(const State& state, Relaxation game);

  private:
    // The best slide so far.
    struct Outcome {
        Answer best;
        Move move;
        Relaxation game;  // in which the value is proven

        // True if `found` reaches `beta`.
        bool takes(Answer found, Value beta) {
            best = found.value >= beta ? found
                                       : Answer{std::max(best.value, found.value), std::min(best.effort, found.effort)};
            return found.value >= beta;
        }
        bool takes(Answer found, Value beta, const Children& children, int i) {
            if (found.value >= beta) move = children.move(i);
            return takes(found, beta);
        }
    };
    // One position's search of its slides.
    struct Expansion;

    static Key<2> key_of(const Node& node) { return {{node.free() | node.mover, node.free() | node.rival}}; }

    Move stored_move(const Node& node) const {
        const Key<2> key = key_of(node);
        return table_.find(key, key.hash()).move;
    }

    Answer answer(const Node& node, Bitboard live, Probe probe);
    Answer search(const Node& node, Probe probe);
    Answer search_unknown(const Node& node, Probe probe, std::uint64_t hash, Entry known);
    std::optional<Value> relaxed_bound(const Node& node, Bitboard live, Probe probe);
    Outcome decide(const Node& node, Probe probe, std::uint64_t hash, Move known);
    void try_slides(const Node& node, Probe probe, std::uint64_t hash, Outcome& outcome);
    bool static_cutoff(Children& children, Probe probe, Outcome& outcome);
    bool transposition_cutoff(Expansion& here);
    bool search_moves(Expansion& here);
    bool try_in_order(Expansion& here, MovePicker& picker, BusyTable* busy, bool eldest, RootWatch& watch);
    bool try_by_effort(Expansion& here, MovePicker& picker, BusyTable* busy, bool eldest, RootWatch& watch);
    Answer try_slide(const Expansion& here, int i, int cut_logit, int threshold);

    // In sums.cpp.
    Value sum_lower_bound(const Node& node, Probe probe, bool moves_first, Move& start);
    Value test_rest(const Node& rest, Probe probe, bool moves_first);
    Value value_aside(const Node& aside, Relaxation game);

    ProofContext& context_;
    const Ice& ice_;
    TranspositionTable<2>& table_;
    SharedPath<Answer> path_;
    Move killer_ = kNoMove;  // the last slide to succeed
};

}  // namespace fishcore
