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
    // The versions of the game, from the worst for the mover to the best. A lower bound in one holds in all later
    // ones and an upper bound in all earlier ones, so they share one table entry. The rival sees the negative.
    enum Game : int { kTheyPass = -2, kTheyAreFavoured = -1, kReal = 0, kWeAreFavoured = 1, kWePass = 2 };

    // The best slide so far.
    struct Outcome {
        Value value;
        Move move;

        // True if child `i` reaches `beta`.
        bool takes(Value found, Value beta, const Children& children, int i) {
            value = std::max(value, found);
            if (found >= beta) move = children.move(i);
            return found >= beta;
        }
    };
    using Open = std::array<bool, kMaxMoves>;

    static Game flipped(Game game) { return static_cast<Game>(-game); }
    static Key<2> key_of(Cells free, Cells mover, Cells rival) { return {{free | mover, free | rival}}; }

    Value test(const Front& front, Game game, Value beta);
    Value test_live(const Front& front, Cells live, Game game, Value beta);
    Value cash_in(const Front& front, Cells live, Game& game);
    Value search(const Front& front, Game game, Value beta);
    Value try_regions_apart(const Front& front, Value beta);
    Value try_slides(const Front& front, Game game, Value beta, std::uint64_t hash, Move& best_move);
    bool has_plain_success(Children& children, Value beta, Outcome& outcome);
    bool has_known_success(Children& children, Game game, Value beta, Outcome& outcome, Open& open);
    Ranking ranked(const Children& children, const Open& open, Game game, Value beta, Move known) const;
    int second_opinion(const Children& children, int i) const;
    Value floor_after_moving(const Front& front, Value beta);

    Worker& worker_;
    const Ice& ice_;
    Table<2>& table_;
};

}  // namespace fishcore
