#include "search/promise.h"

#include "board/shape.h"

namespace fishcore {
namespace {

constexpr int kQuickWidth = 48;
constexpr int kCloseWidth = 64;

struct QuickNetwork {
    Layer<kPromiseFeatures, kQuickWidth> hidden;
    Outputs<kQuickWidth> outputs;
};

struct CloseNetwork {
    Layer<kCloseSignals, kCloseWidth> hidden;
    Outputs<kCloseWidth> outputs;
};

constexpr QuickNetwork kQuick{
#include "search/weights/promise_quick.inc"
};
constexpr CloseNetwork kClose{
#include "search/weights/promise_close.inc"
};

FISHCORE_INLINE Promise promise_in(const std::array<std::int32_t, 4>& outputs) {
    constexpr int kShift = kWeightBits + kSignalBits - std::countr_zero(unsigned{kOneStep});
    return {outputs[0] >> kShift, outputs[1] >> kShift, outputs[2] >> kShift};
}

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

void describe_children(const Children& children, int at, const Question& question, const Ice& ice,
                       PromiseFeatures& features) {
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
        (gain + fish_on(our_own, ice) + minus_theirs + static_cast<Cells>(1 - fish_in(question.beta))) & sixteen_bits;
    // A question that lies halfway between two numbers of fish does not depend on floes.
    const bool floes_count = ((question.beta + kFish / 4) & (kFish / 2)) == 0;
    features.fill(lead, gain, count(contested), fish_on(contested, ice), fish_on(our_home, ice),
                  fish_on(their_home, ice), count(our_home), count(their_home), count(our_slides), count(their_slides),
                  fish_on(their_slides, ice), count(their_slides & our_home), count(our_slides & their_home),
                  count(our_exits), count(their_exits), count(our_exits & their_slides), count(fighter), count(rival),
                  count(without(fighter, shape.open)), count(without(rival, shape.open)), count(fighter & shape.forks),
                  count(rival & shape.forks), count(live & our_own), count(live & their_own),
                  count(our_own & shape.dead_ends), count(theirs & shape.dead_ends),
                  count(our_home & around(without(contested, our_home))), count(contested & shape.necks),
                  count(beside_landing & free), count(beside_landing & parent.rival), count(beside_source & free),
                  count(beside_source & landing), Lanes(floes_count ? 1 : 0), Lanes(question.game - kTheyPass),
                  count(fighter & around(our_own)), count(rival & around(their_own)), count(their_slides & shape.necks),
                  count(our_slides & shape.necks), fish_on(our_slides, ice),
                  count(their_home & around(without(contested, their_home))));
}

Promise quick_promise(const PromiseFeatures& features, int lane) {
    alignas(32) Signals<kQuickWidth> hidden{};
    kQuick.hidden.add_to<0, PromiseFeatures::kStride>(hidden.data(), features.of(lane));
    return promise_in(kQuick.outputs.of(hidden.data()));
}

void describe_closely(const Children& children, int i, const PromiseFeatures& features, Value beta, Worker& worker,
                      CloseSignals& signals) {
    const Front child = children.front(i);
    const Front fought = child.within(children.live[i]);
    const Front apart = child.within(~children.live[i]);
    const State state{.free = fought.free(), .penguins = {fought.mover, fought.rival}};
    const Value lead = children.gain(i, worker.ice) - beta + worker.catcher.estimate(apart.theirs, apart.rival) -
                       worker.catcher.estimate(apart.ours, apart.mover);
    const Value to_come = look_into(state, worker.ice, {fought.ours, fought.theirs}, signals.data());
    std::int16_t* next = &signals[kInsight];
    for (int k = 0; k < kPromiseFeatures; ++k)
        *next++ = static_cast<std::int16_t>(features.at(i % kLanes, k) << kSignalBits);
    for (const Value value :
         {lead, lead - to_come, std::clamp(lead - to_come, -2 * kFish, 2 * kFish), std::max(lead - to_come, 0)})
        *next++ = static_cast<std::int16_t>(value / (kFish >> kSignalBits));
}

Promise close_promise(const CloseSignals& signals) {
    alignas(32) Signals<kCloseWidth> hidden{};
    kClose.hidden.add_to<kSignalBits>(hidden.data(), signals.data());
    return promise_in(kClose.outputs.of(hidden.data()));
}

}  // namespace fishcore
