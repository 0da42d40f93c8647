// Static bounds: what a side is sure of without any search.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/inputs.h"
#include "solve/children.h"

namespace fishcore {

inline constexpr Value kLikelyShare = 6 * kFish + kFish / 2;  // a pairing seldom closes a wider gap

struct LowerBound {
    Value value;
    Bitboard paired;  // the contested floes that it counts on
};

inline int richest(Bitboard floes, const Ice& ice) {
    const Bitboard rich = floes & ice.more[1];
    floes = rich != 0 ? rich : floes;
    const Bitboard richer = floes & ice.more[0];
    return lsb(richer != 0 ? richer : floes);
}

// A pairing strategy: what `penguins` are sure to take of the contested floes though they move second. Their exits are
// paired, no floe twice; when the rival lands on one of a pair they take the other, and otherwise they start on a new
// pair.
inline LowerBound pairing_bound(Bitboard penguins, Bitboard contested, const Ice& ice) {
    LowerBound sure{0, 0};
    Value unpaired = 0;
    while (penguins != 0) {
        Bitboard exits = ring(pop_lsb(penguins)) & contested & ~sure.paired;
        if (exits == 0) continue;
        const int best = richest(exits, ice);
        exits ^= bit(best);
        sure.paired |= bit(best);
        if (exits != 0) {
            const int second = richest(exits, ice);
            sure.paired |= bit(second);
            sure.value += ice.worth_at(second);
        } else {
            sure.value += std::min(unpaired, ice.worth_at(best));
            unpaired = unpaired != 0 ? 0 : ice.worth_at(best);
        }
    }
    return sure;
}

// For the side that has just moved, the rival of `node`: a lower bound on its margin to come if that is at least
// `beta`. It goes for the floes that only it can reach, and the other side takes at most the rest of what it reaches.
FISHCORE_INLINE LowerBound bound_after_moving(const Node& node, Value beta, const Ice& ice, SoloSolver& solo) {
    const Bitboard alone = node.theirs & ~node.ours;
    const Value hoped = ice.worth(alone);
    LowerBound bound{-ice.worth(node.ours), 0};
    if (bound.value + hoped < beta) {
        if (bound.value + hoped + kLikelyShare < beta) return {-kInfinite, 0};
        // Each of these floes is one more for this side and one less for the other.
        const LowerBound share = pairing_bound(node.rival & ~around(alone), node.contested(), ice);
        bound = {bound.value + 2 * share.value, share.paired};
        if (bound.value + hoped < beta) return {-kInfinite, 0};
    }
    bound.value += solo.best(alone, node.rival, beta - bound.value);
    return bound;
}

// The same for child `i`, with the slide that leads to it.
FISHCORE_INLINE LowerBound bound_of(const Children& children, int i, Value beta, const Ice& ice, SoloSolver& solo) {
    const Value gain = children.gain(i, ice);
    const LowerBound bound = bound_after_moving(children.node(i), beta - gain, ice, solo);
    return {gain + bound.value, bound.paired};
}

// A bit for each of the children from `at` on for which bound_of would not give up at once. After find_reach.
FISHCORE_INLINE unsigned within_reach_of(const Children& children, int at, Value beta, const Ice& ice) {
    const auto worth = [&ice](ChildLanes floes) {
        return (fish_on(floes, ice) << 8) + (count(floes) & (Bitboard{0} - ice.floe));
    };
    const ChildLanes theirs = children.theirs.lanes(at);
    const ChildLanes taken = children.landing.lanes(at) | without(children.ours.lanes(at), theirs);
    constexpr Value kPositive = 4 * kInfinite;
    const unsigned lanes =
        above(worth(taken) + (kPositive + kLikelyShare + 1), worth(theirs) + static_cast<Bitboard>(kPositive + beta));
    return lanes & children.in_use(at);
}

// The threats, which leave only some moves worth trying (the must-play set): the rival's slides that would hold the
// mover below `beta` if the mover passed.
struct Mustplay {
    Bitboard harmless = 0;     // landing on these leaves one of them standing
    Value upper = -kInfinite;  // what the mover gets at most after that, or after a pass

    static bool may_pay(const Probe& probe) { return probe.cut_logit <= 0; }
    bool any() const { return upper != -kInfinite; }

    // The bound already gives the mover every floe that it still reaches, so it does not matter that the mover takes
    // one of them first, unless that is in the way of the threat or one that it counts on.
    FISHCORE_INLINE void find(const Node& node, Value beta, const Ice& ice, SoloSolver& solo) {
        Children replies(node.passed(), node.contested());
        for (int at = 0; at < replies.size; at += kLanes) {
            replies.find_reach(at);
            for (Bitboard lanes = within_reach_of(replies, at, 1 - beta, ice); lanes != 0;) {
                const int i = at + pop_lsb(lanes);
                const LowerBound bound = bound_of(replies, i, 1 - beta, ice, solo);
                if (bound.value <= -beta) continue;
                const Move move = replies.move(i);
                const Bitboard spared = replies.theirs[i] & ~bound.paired & ~between(move.from, move.to);
                if (any() && (spared & ~harmless) == 0) continue;
                harmless |= spared;
                upper = std::max(upper, -bound.value);
            }
        }
    }
};

}  // namespace fishcore
