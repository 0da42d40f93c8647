// The exact search for two players once placing has ended.
#pragma once

#include "search/children.h"
#include "search/favour.h"
#include "search/worker.h"

namespace fishcore {

class Duel {
  public:
    explicit Duel(Worker& worker) : worker_(worker), ice_(worker.ice), table_(worker.tables.duels) {}

    // Is what the mover still gains, less what the rival does, at least `beta`? Returns a bound on the proven side.
    Value test(const State& state, Favour favour, Value beta);

    // The move that last succeeded here, if the table has one.
    Move hint(const State& state, Favour favour);

  private:
    struct Game {
        Favour favour;
        bool passes = false;  // the favoured side has earned the right to pass

        Game flipped() const { return {fishcore::flipped(favour), passes}; }
    };

    Value test(Front front, Game game, Value beta);
    Value cash_in(Front& front, Game& game);
    Value search(const Front& front, Game game, Value beta);
    Value expand(const Front& front, Game game, Value beta, std::uint64_t hash, Move& best_move);
    static Key<2> key_of(const Front& front, Game game);

    Worker& worker_;
    const Ice& ice_;
    Table<2>& table_;
};

}  // namespace fishcore
