// Relaxed games. Sliding is compulsory, so a slide in a private region is a waiting move and the region cannot simply
// be cashed in. It can be for a bound: cash in every private region, and let one side, if it had any, pass at will.
// That side does at least as well as in the real game, where its opponent can treat each private slide as a pass.
#pragma once

namespace fishcore {

// The versions of the game, from the worst for the side whose margin is asked for to the best. A lower bound in one
// holds in all later ones and an upper bound in all earlier ones, so they share one table entry.
enum Relaxation : int {
    kTheyPass = -2,         // the rival may pass
    kTheyAreFavoured = -1,  // the rival may pass once it has had private floes
    kReal = 0,
    kWeAreFavoured = 1,
    kWePass = 2,
};

// The same game as the rival sees it.
constexpr Relaxation flipped(Relaxation game) { return static_cast<Relaxation>(-game); }

}  // namespace fishcore
