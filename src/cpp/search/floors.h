// What a side is sure of without any search.
#pragma once

#include "endgame/catcher.h"
#include "search/children.h"

namespace fishcore {

struct Floor {
    Value value;
    Cells paired;  // the contested floes that it counts on
};

inline int richest(Cells floes, const Ice& ice) {
    const Cells rich = floes & ice.more[1];
    floes = rich != 0 ? rich : floes;
    const Cells richer = floes & ice.more[0];
    return first(richer != 0 ? richer : floes);
}

// What `penguins` are sure to take of the contested floes though they move second. Their exits are paired, no floe
// twice; when the rival lands on one of a pair they take the other, and otherwise they start on a new pair.
inline Floor sure_share(Cells penguins, Cells contested, const Ice& ice) {
    Floor sure{0, 0};
    Value unpaired = 0;
    while (penguins != 0) {
        Cells exits = ring(take_first(penguins)) & contested & ~sure.paired;
        if (exits == 0) continue;
        const int best = richest(exits, ice);
        exits ^= only(best);
        sure.paired |= only(best);
        if (exits != 0) {
            const int second = richest(exits, ice);
            sure.paired |= only(second);
            sure.value += ice.worth_at(second);
        } else {
            sure.value += std::min(unpaired, ice.worth_at(best));
            unpaired = unpaired != 0 ? 0 : ice.worth_at(best);
        }
    }
    return sure;
}

// For the side that has just moved, the rival of `front`: a lower bound on its margin to come if that is at least
// `beta`. It goes for the floes that only it can reach, and the other side takes at most the rest of what it reaches.
FISHCORE_INLINE Floor floor_after_moving(const Front& front, Value beta, const Ice& ice, Catcher& catcher) {
    constexpr Value kLikelyShare = 6 * kFish + kFish / 2;  // a sure share seldom closes a wider gap
    const Cells alone = front.theirs & ~front.ours;
    const Value hoped = ice.worth(alone);
    Floor floor{-ice.worth(front.ours), 0};
    if (floor.value + hoped < beta) {
        if (floor.value + hoped + kLikelyShare < beta) return {-kInfinite, 0};
        // Each of these floes is one more for this side and one less for the other.
        const Floor share = sure_share(front.rival & ~around(alone), front.contested(), ice);
        floor = {floor.value + 2 * share.value, share.paired};
        if (floor.value + hoped < beta) return {-kInfinite, 0};
    }
    floor.value += catcher.best(alone, front.rival, beta - floor.value);
    return floor;
}

// The same for child `i`, with the slide that leads to it.
FISHCORE_INLINE Floor floor_of(const Children& children, int i, Value beta, const Ice& ice, Catcher& catcher) {
    const Value gain = children.gain(i, ice);
    const Floor floor = floor_after_moving(children.front(i), beta - gain, ice, catcher);
    return {gain + floor.value, floor.paired};
}

// The rival's slides that would hold the mover below `beta` if the mover passed.
struct Threats {
    Cells harmless = 0;          // landing on these leaves one of them standing
    Value ceiling = -kInfinite;  // what the mover gets at most after that, or after a pass

    bool any() const { return ceiling != -kInfinite; }

    // A floor already gives the mover every floe that it still reaches, so it does not matter that the mover takes
    // one of them first, unless that is in the way of the threat or one that it counts on.
    FISHCORE_INLINE void find(const Front& front, Value beta, const Ice& ice, Catcher& catcher) {
        Children replies(front.passed(), front.contested());
        for (int at = 0; at < replies.size; at += kLanes) {
            replies.find_reach(at);
            for (int i = at; i < std::min(at + kLanes, replies.size); ++i) {
                const Floor floor = floor_of(replies, i, 1 - beta, ice, catcher);
                if (floor.value <= -beta) continue;
                const Move move = replies.move(i);
                const Cells spared = replies.theirs[i] & ~floor.paired & ~between(move.from, move.to);
                if (any() && (spared & ~harmless) == 0) continue;
                harmless |= spared;
                ceiling = std::max(ceiling, -floor.value);
            }
        }
    }
};

}  // namespace fishcore
