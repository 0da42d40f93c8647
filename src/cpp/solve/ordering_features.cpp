#include "solve/ordering_features.h"

#include "board/shape.h"

namespace fishcore {
namespace {

// Where `penguins` can slide to in every lane, and the cells that stop them.
FISHCORE_INLINE ChildLanes sight_of(ChildLanes penguins, ChildLanes free) {
    const auto east = [](ChildLanes cells) { return (cells << 1) & ~kColumnA; };
    const auto west = [](ChildLanes cells) { return (cells >> 1) & ~kColumnH; };
    const auto right = [&](ChildLanes cells) { return (cells & kLeftRows) | east(cells & ~kLeftRows); };
    const auto left = [&](ChildLanes cells) { return (cells & ~kLeftRows) | west(cells & kLeftRows); };
    std::array<ChildLanes, 6> heads{penguins, penguins, penguins, penguins, penguins, penguins};
    ChildLanes sight = 0;
    for (int step = 0; step < 3; ++step) {  // longer slides are too rare here to be worth the time
        heads = {east(heads[0]),      west(heads[1]),       right(heads[2]) << 8,
                 left(heads[3]) << 8, right(heads[4]) >> 8, left(heads[5]) >> 8};
        for (ChildLanes& head : heads) {
            sight = sight | head;
            head = head & free;
        }
    }
    return sight;
}

// The floes that each side is nearer to, counting `steps` from its first ones. Those can be walled off.
struct Homes {
    FISHCORE_INLINE Homes(ChildLanes us, ChildLanes them, ChildLanes floes, int steps)
        : ours(without(us, them)), theirs(without(them, us)) {
        for (int step = 0; step < steps; ++step) {
            us = widened(us) & floes;
            them = widened(them) & floes;
            ours = ours | without(us, them);
            theirs = theirs | without(them, us);
        }
        border = ours & widened(without(floes, ours));
    }

    ChildLanes ours;
    ChildLanes theirs;
    ChildLanes border;  // of ours
};

// The floes that hang together with the first of them, also through `joints`. It shows whether a Decomposition is near.
FISHCORE_INLINE ChildLanes first_part(ChildLanes floes, ChildLanes joints) {
    const ChildLanes cells = floes | joints;
    const auto step = [&](ChildLanes part) { return widened(widened(part) & cells) & floes; };
    ChildLanes part = step(step(without(floes, floes + ~Bitboard{0})));
    for (ChildLanes grown = ~Bitboard{0}; grown.any();) {
        const ChildLanes before = part;
        part = step(before);
        grown = part ^ before;
    }
    return part;
}

// The number of areas less the number of holes in them.
FISHCORE_INLINE ChildLanes pieces_of(ChildLanes floes) {
    const std::array<ChildLanes, 6> sides = sides_of(floes);
    const ChildLanes starts = without(floes, sides[3] | sides[4] | sides[5]);
    const ChildLanes meetings = without(floes & sides[3] & sides[5], sides[4]);
    return minus(count(starts), count(meetings));
}

}  // namespace

void extract_ordering_features(const Children& children, int at, const Probe& probe, const Ice& ice,
                               OrderingFeatures& features) {
    const Node& parent = children.parent;
    const ChildLanes ours = children.ours.lanes(at);
    const ChildLanes theirs = children.theirs.lanes(at);
    const ChildLanes live = children.live.lanes(at);
    const ChildLanes mover = children.mover.lanes(at);
    const ChildLanes landing = children.landing.lanes(at);
    const ChildLanes contested = ours & theirs;
    const ChildLanes our_own = without(ours, theirs);
    const ChildLanes their_own = without(theirs, ours);
    const ChildLanes rival = live & parent.rival;
    const ChildLanes fighter = live & mover;
    const Shape shape(ours | theirs);

    const ChildLanes their_sight = sight_of(rival, contested);
    const ChildLanes their_slides = their_sight & contested;
    const ChildLanes our_slides = sight_of(fighter, contested) & contested;
    const ChildLanes next_slides = sight_of(landing, contested) & contested;
    const ChildLanes threatened = widened(their_slides);
    const ChildLanes beside_fighter = widened(fighter);
    const ChildLanes beside_landing = widened(landing);
    const ChildLanes their_exits = widened(rival) & contested;
    const Homes by_steps(beside_fighter & contested, their_exits, contested, 3);
    const Homes by_slide(our_slides, their_slides, contested, 2);
    const ChildLanes part = first_part(contested, rival);
    const ChildLanes rest = contested ^ part;

    const ChildLanes gain = fish_on(landing, ice);
    const ChildLanes sealed = gain + fish_on(our_own, ice);
    const ChildLanes lost = fish_on(their_own, ice);
    // In half fish, since a question may lie halfway between two numbers of fish.
    const ChildLanes lead = minus(sealed + sealed, lost + lost + number(fish_in(2 * probe.beta)));
    features.fill(
        lead, gain, number(std::clamp(probe.cut_logit / (kLogUnit / 2), -12, 12)), number(count(parent.contested())),
        // what is left to fight over
        count(contested), fish_on(contested, ice), pieces_of(contested), smaller(count(part), count(rest)),
        count(fighter & widened(part) & widened(rest)),
        // penguins
        count(fighter), count(rival), count(fighter & shape.forks), count(fighter & widened(our_own)),
        count(rival & widened(their_own)), count(without(fighter, shape.open) & threatened),
        // slides
        count(our_slides), count(our_slides & shape.necks), count(their_exits), count(their_slides),
        count(their_slides & beside_fighter & shape.necks),
        // territory
        fish_on(by_steps.ours, ice), count(by_steps.theirs), count(by_steps.border),
        count(by_steps.border & our_slides), count(without(by_steps.border, shape.necks)), fish_on(by_slide.ours, ice),
        fish_on(by_slide.theirs, ice), count(by_slide.border), count(by_slide.ours & threatened),
        // the slide itself
        count(without(parent.mover & around(parent.ours & ~parent.theirs), mover)), count(landing & parent.contested()),
        count(landing & live), count(landing & shape.forks), count(landing & their_sight),
        count(beside_landing & contested), count(beside_landing & our_own), count(beside_landing & parent.rival),
        count(beside_landing & their_exits), count(next_slides), count(next_slides & their_slides));
}

}  // namespace fishcore
