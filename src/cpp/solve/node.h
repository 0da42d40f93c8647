// Two players after placing, as the exact search sees them.
#pragma once

#include "board/state.h"
#include "solve/effort.h"

namespace fishcore {

// Two sides, seen from the one to move.
struct Node {
    Bitboard mover;   // penguins
    Bitboard rival;   // penguins
    Bitboard ours;    // the free floes within the mover's reach
    Bitboard theirs;  // and within the rival's

    static Node of(Bitboard free, Bitboard mover, Bitboard rival) {
        return {mover, rival, reach(mover, free), reach(rival, free)};
    }
    static Node of(const State& state) {
        return of(state.free, state.penguins[state.turn], state.penguins[state.turn ^ 1]);
    }

    State state() const { return {.free = free(), .penguins = {mover, rival}}; }
    Bitboard free() const { return ours | theirs; }
    Bitboard contested() const { return ours & theirs; }
    Node passed() const { return {rival, mover, theirs, ours}; }
    Node within(Bitboard cells) const { return {mover & cells, rival & cells, ours & cells, theirs & cells}; }

    // The game on some whole areas, without the mover's `absent` penguins.
    Node part(Bitboard floes, Bitboard absent) const {
        Node there = within((floes | around(floes)) & ~absent);
        if (absent != 0) there.ours = reach(there.mover, floes);
        return there;
    }

    // Where the mover's slides need to be tried. For a side that may pass, a slide into a private area commits a
    // penguin and does nothing else. The attacker makes one only if any other slide would give up such an area.
    Bitboard worth_entering(Relaxation game) const {
        const bool has_choice = (mover & around(contested()) & ~around(ours & ~theirs)) != 0;
        return game == kWePass || (game < kReal && has_choice) ? contested() : ours;
    }
};

// One null-window search: is what the mover still gains, less what the rival does, at least `beta`?
struct Probe {
    Relaxation game;
    Value beta;
    int cut_logit;             // a guess at the odds for yes (see kLogUnit), which only steers the search
    int threshold = kEndless;  // the attacker leaves out slides of more effort

    bool attacks() const { return game < kReal; }
    // What the rival is asked once the mover has gained `gain`. Yes to one is no to the other.
    Probe after(Value gain) const { return {flipped(game), gain - beta + 1, -cut_logit, threshold}; }
};

}  // namespace fishcore
