// Two players after placing, as the exact search sees them.
#pragma once

#include "board/state.h"
#include "endgame/regions.h"

namespace fishcore {

// Two sides, seen from the one to move.
struct Front {
    Cells mover;   // penguins
    Cells rival;   // penguins
    Cells ours;    // the free floes within the mover's reach
    Cells theirs;  // and within the rival's

    static Front of(Cells free, Cells mover, Cells rival) {
        return {mover, rival, reach(mover, free), reach(rival, free)};
    }
    static Front of(const State& state) {
        return of(state.free, state.penguins[state.turn], state.penguins[state.turn ^ 1]);
    }

    Cells free() const { return ours | theirs; }
    Cells contested() const { return ours & theirs; }
    Front passed() const { return {rival, mover, theirs, ours}; }
    Front within(Cells cells) const { return {mover & cells, rival & cells, ours & cells, theirs & cells}; }

    // The game on some whole areas, without the mover's `absent` penguins.
    Front part(Cells floes, Cells absent) const {
        Front there = within((floes | around(floes)) & ~absent);
        if (absent != 0) there.ours = reach(there.mover, floes);
        return there;
    }

    // The floes and penguins of the regions with a contested floe.
    Cells live() const {
        const Region regions = regions_of_areas(contested(), free(), mover | rival);
        return regions.floes | regions.penguins;
    }
};

// The versions of the game (see favour.h), from the worst for the mover to the best. A lower bound in one holds in all
// later ones and an upper bound in all earlier ones, so they share one table entry. The rival sees the negative.
enum Game : int { kTheyPass = -2, kTheyAreFavoured = -1, kReal = 0, kWeAreFavoured = 1, kWePass = 2 };

constexpr Game flipped(Game game) { return static_cast<Game>(-game); }

// Guesses are natural logarithms, in these units.
inline constexpr int kOneStep = 64;

// Is what the mover still gains, less what the rival does, at least `beta`?
struct Question {
    Game game;
    Value beta;
    int hope;  // a guess at the odds for yes, which only steers the search

    // What the rival is asked once the mover has gained `gain`. Yes to one is no to the other.
    Question after(Value gain) const { return {flipped(game), gain - beta + 1, -hope}; }
};

}  // namespace fishcore
