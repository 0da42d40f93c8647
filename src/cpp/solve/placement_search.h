// The exact null-window search for two players while penguins are being placed. Nothing is private yet, so it plays
// the real game, and leaves the choice of a relaxed one to each position in which the sliding starts.
#pragma once

#include "solve/context.h"

namespace fishcore {

class PlacementSearch {
  public:
    explicit PlacementSearch(ProofContext& context)
        : context_(context), ice_(context.ice), table_(context.tables.two_players) {}

    // Does the player to move, who must have a move, still gain at least `beta` more than the rival? Returns a bound on
    // the proven side.
    Value test(const State& state, Value beta);

    // The move that last succeeded here, if the table has one.
    Move tt_move(const State& state) const;

  private:
    struct Child;

    Child child_of(const State& state, Move move, Value beta) const;
    Value search_moves(const State& state, Value beta, std::uint64_t hash, Move& best_move);
    Value test_child(const Child& child, Value lead);

    ProofContext& context_;
    const Ice& ice_;
    TranspositionTable<2>& table_;
    // By the penguins still in hand: how often each floe has lately succeeded. Choosing alike leads to the same
    // positions.
    std::array<std::array<std::int16_t, kCells>, 2 * kMaxPenguins> history_{};
};

}  // namespace fishcore
