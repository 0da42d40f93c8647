// The exact search for one player against all the others together, and for placing.
#pragma once

#include "search/favour.h"
#include "search/features.h"
#include "search/worker.h"

namespace fishcore {

class Crowd {
  public:
    Crowd(Worker& worker, int player) : worker_(worker), ice_(worker.ice), player_(player) {}

    // Can the player guarantee a final margin of at least `beta`? Returns a bound on the proven side.
    Value test(const State& state, Favour favour, Value beta) { return test(state, Game{favour}, beta); }

    // The move that last succeeded here, if the table has one.
    Move hint(const State& state, Favour favour);

  private:
    struct Game {
        Favour favour;
        std::uint8_t passers = 0;  // a bit for each player who has earned the right to pass
    };

    Value test(State state, Game game, Value beta);
    Value test_duel(const State& state, Favour favour, Value beta);
    Value test_sliding(State& state, Game game, Value beta);
    void cash_in(State& state, Game& game, Reaches& reaches, Cells contested);
    Value search(const State& state, Game game, Value beta, unsigned contenders);
    Ranking ranked(const State& state, const Moves& moves, Move known) const;
    Key<4> key_of(const State& state, Game game, unsigned contenders) const;

    Worker& worker_;
    const Ice& ice_;
    int player_;
};

}  // namespace fishcore
