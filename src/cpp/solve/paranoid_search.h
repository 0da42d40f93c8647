// The exact paranoid search: one player against all the others together. It also searches placements.
#pragma once

#include "board/reach.h"
#include "solve/context.h"

namespace fishcore {

class ParanoidSearch {
  public:
    ParanoidSearch(ProofContext& context, int player) : context_(context), ice_(context.ice), player_(player) {}

    // Can the player guarantee a final margin of at least `beta`? Returns a bound on the proven side. See Probe for
    // `cut_logit`.
    Value test(State state, Relaxation relaxation, Value beta, int cut_logit = 0);

    // The move that last succeeded here, if the table has one.
    Move tt_move(const State& state, Relaxation relaxation);

  private:
    struct Game {
        Relaxation relaxation;
        std::uint8_t passers = 0;  // a bit for each player who has earned the right to pass
    };

    Value test(State state, Game game, Value beta);
    Value test_two_players(const State& state, Relaxation relaxation, Value beta, int cut_logit);
    Value test_sliding(State& state, Game game, Value beta);
    void cash_in(State& state, Game& game, Reaches& reaches, Bitboard contested);
    Value search(const State& state, Game game, Value beta, unsigned contenders);
    ScoredMoves ranked(const State& state, const Moves& moves, Move known) const;
    Key<4> key_of(const State& state, Game game, unsigned contenders) const;

    ProofContext& context_;
    const Ice& ice_;
    int player_;
};

}  // namespace fishcore
