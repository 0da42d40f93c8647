#include "search/promise.h"

#include "board/shape.h"

namespace fishcore {
namespace {

constexpr int kHiddenWidth = 32;

struct Network {
    Layer<kPromiseFeatures, kHiddenWidth> hidden;
    Output<kHiddenWidth> output;
};

constexpr Network kNetwork{
#include "search/weights/promise.inc"
};

// Where `penguins` can slide to, in every lane.
FISHCORE_INLINE Lanes slides_of(Lanes penguins, Lanes free) {
    const auto east = [](Lanes cells) { return (cells << 1) & ~kColumnA; };
    const auto west = [](Lanes cells) { return (cells >> 1) & ~kColumnH; };
    const auto right = [&](Lanes cells) { return (cells & kLeftRows) | east(cells & ~kLeftRows); };
    const auto left = [&](Lanes cells) { return (cells & ~kLeftRows) | west(cells & kLeftRows); };
    std::array<Lanes, 6> heads{penguins, penguins, penguins, penguins, penguins, penguins};
    Lanes targets = 0;
    for (int step = 0; step < 3; ++step) {  // longer slides are too rare here to be worth the time
        heads = {east(heads[0]) & free,        west(heads[1]) & free,         (right(heads[2]) << 8) & free,
                 (left(heads[3]) << 8) & free, (right(heads[4]) >> 8) & free, (left(heads[5]) >> 8) & free};
        targets = targets | heads[0] | heads[1] | heads[2] | heads[3] | heads[4] | heads[5];
    }
    return targets;
}

}  // namespace

void describe_children(const Children& children, int at, Value beta, const Ice& ice, PromiseFeatures& features) {
    const Front& parent = children.parent;
    const Lanes ours = children.ours.lanes(at);
    const Lanes theirs = children.theirs.lanes(at);
    const Lanes live = children.live.lanes(at);
    const Lanes mover = children.mover.lanes(at);
    const Lanes landing = children.landing.lanes(at);
    const Lanes free = ours | theirs;
    const Lanes contested = ours & theirs;
    const Lanes rival = live & parent.rival;
    const Lanes fighter = live & mover;
    const Lanes our_slides = slides_of(fighter, contested);
    const Lanes their_slides = slides_of(rival, contested);

    // Nearer by steps alone: those floes are the ones that can be walled off.
    Lanes us = around(mover) & contested;
    Lanes them = around(rival) & contested;
    const Lanes our_exits = us;
    const Lanes their_exits = them;
    Lanes our_home = without(us, them);
    Lanes their_home = without(them, us);
    for (int step = 0; step < 3; ++step) {
        us = us | (around(us) & contested);
        them = them | (around(them) & contested);
        our_home = our_home | without(us, them);
        their_home = their_home | without(them, us);
    }
    const Shape shape(free);
    const Lanes our_own = without(ours, theirs);
    const Lanes their_own = without(theirs, ours);
    const Lanes beside_landing = around(landing);
    const Lanes beside_source = around(without(parent.mover, mover));
    const Lanes gain = fish_on(landing, ice);
    const Lanes sixteen_bits = Cells{0xffff};
    const Lanes minus_theirs = fish_on(their_own, ice) ^ sixteen_bits;
    const Lanes lead =
        (gain + fish_on(our_own, ice) + minus_theirs + static_cast<Cells>(1 - fish_in(beta))) & sixteen_bits;
    features.fill(lead, gain, count(contested), fish_on(contested, ice), fish_on(our_home, ice),
                  fish_on(their_home, ice), count(our_home), count(their_home), count(our_slides), count(their_slides),
                  fish_on(their_slides, ice), count(their_slides & our_home), count(our_slides & their_home),
                  count(our_exits), count(their_exits), count(our_exits & their_slides), count(fighter), count(rival),
                  count(without(fighter, shape.open)), count(without(rival, shape.open)), count(fighter & shape.forks),
                  count(rival & shape.forks), count(live & our_own), count(live & their_own),
                  count(our_own & shape.dead_ends), count(theirs & shape.dead_ends),
                  count(our_home & around(without(contested, our_home))), count(contested & shape.necks),
                  count(beside_landing & free), count(beside_landing & parent.rival), count(beside_source & free),
                  count(beside_source & landing));
}

int promise(const PromiseFeatures& features, int lane) {
    alignas(32) Signals<kHiddenWidth> hidden{};
    kNetwork.hidden.add_to<0, PromiseFeatures::kStride>(hidden.data(), features.of(lane));
    return kNetwork.output.of(hidden.data()) >> (kWeightBits + kSignalBits - 6);
}

}  // namespace fishcore
