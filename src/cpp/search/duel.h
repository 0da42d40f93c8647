// The exact search for two players once placing has ended.
#pragma once

#include "search/favour.h"
#include "search/ordering.h"

namespace fishcore {

class Duel {
  public:
    explicit Duel(Worker& worker) : worker_(worker), ice_(worker.ice), table_(worker.tables.duels) {}

    // Answers a Question with a bound on the proven side.
    Value test(const State& state, Favour favour, Value beta);
    Value test(const Front& front, Question question) { return test_live(front, front.live(), question); }

    // The move that last succeeded here, if the table has one.
    Move hint(const State& state, Favour favour);

  private:
    // The best slide so far.
    struct Outcome {
        Value value;
        Move move;
        Game game;  // in which the value is proven

        // True if child `i` reaches `beta`.
        bool takes(Value found, Value beta, const Children& children, int i) {
            value = std::max(value, found);
            if (found >= beta) move = children.move(i);
            return found >= beta;
        }
    };

    static Key<2> key_of(const Front& front) { return {{front.free() | front.mover, front.free() | front.rival}}; }

    Value test_live(const Front& front, Cells live, Question question);
    Value cash_in(const Front& front, Cells live, Game& game);
    Value search(const Front& front, Question question);
    Outcome decide(const Front& front, Question question, std::uint64_t hash, Move known);
    Value floor_apart(const Front& front, Value beta, int hope, bool moves_first);
    Value ceiling_aside(const Front& aside);
    void try_slides(const Front& front, Question question, std::uint64_t hash, Outcome& outcome);
    bool has_plain_success(Children& children, Question question, Outcome& outcome);
    bool has_known_success(Children& children, Question question, Outcome& outcome, Candidates& open);
    bool has_searched_success(const Children& children, Question question, std::uint64_t hash, Outcome& outcome,
                              Candidates& open);

    Worker& worker_;
    const Ice& ice_;
    Table<2>& table_;
    Move recent_ = kNoMove;  // the last slide to succeed
};

}  // namespace fishcore
