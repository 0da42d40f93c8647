#include "endgame/sketch.h"

#include "board/ranking.h"
#include "endgame/catcher.h"
#include "endgame/free_agent.h"

namespace fishcore {
namespace {

constexpr Value kImpossible = -8 * kCells * kFish;  // still negative with all the fish added

Region smallest_region(Region rest) {
    Region smallest = take_region(rest);
    while (rest.floes != 0) {
        const Region next = take_region(rest);
        if (count(next.floes) < count(smallest.floes)) smallest = next;
    }
    return smallest;
}

}  // namespace

// Flaws lie where floes with few neighbours compete for them.
Cells hub_in(Region region, int size, std::uint64_t dice) {
    constexpr std::array<int, 7> kNeed{0, 60, 40, 16, 6, 2, 0};  // by the number of neighbours
    constexpr int kNoise = 64;
    constexpr int kCompactness = 16;
    std::array<int, kCells> risk{};
    for (Cells floes = region.floes; floes != 0;) {
        const int cell = take_first(floes);
        const Cells neighbours = ring(cell) & region.floes;
        risk[cell] += static_cast<int>(Key<2>{{only(cell), dice}}.hash() % kNoise);
        for (Cells near = neighbours; near != 0;) risk[take_first(near)] += kNeed[count(neighbours)];
    }
    Cells hub = 0;
    for (Cells edge = region.floes; edge != 0 && count(region.floes ^ hub) > size;
         edge = around(hub) & region.floes & ~hub) {
        int safest = first(edge);
        while (edge != 0) {
            const int cell = take_first(edge);
            if (risk[cell] < risk[safest]) safest = cell;
        }
        hub |= only(safest);
        for (Cells near = ring(safest); near != 0;) risk[take_first(near)] -= kCompactness;
    }
    return hub;
}

Value Catcher::test_with_hub(Region region, Cells hub, Value target) {
    const Value in_hub = ice_.worth(region.floes & hub);
    return in_hub + test_sketch(Sketch::of(region, hub), target - in_hub);
}

// What has come away from the hub is valued as it really is, and its penguins end there.
Value Catcher::test_sketch(Sketch sketch, Value target) {
    const Cells penguins = sketch.rest.penguins;
    const Cells floes = reach(penguins | sketch.hub, sketch.rest.floes);
    if (const Value all = ice_.worth(floes); all < target) return all;
    const Cells at_hub = penguins & around(sketch.hub);
    sketch.rest = regions_of_areas(reach(sketch.hub | at_hub, floes), floes, penguins);
    Region away{floes ^ sketch.rest.floes, penguins & ~sketch.rest.penguins & ~at_hub};
    sketch.stays -= count(away.penguins);
    if (sketch.stays < 0) return kImpossible;
    Value settled = 0;
    while (away.floes != 0) settled += best_in(take_region(away), 0);
    return settled + test_at_hub(sketch, target - settled);
}

Value Catcher::test_at_hub(const Sketch& sketch, Value target) {
    const auto& [region, hub, penguins, stays] = sketch;
    const Value all = ice_.worth(region.floes);
    if (all < target || all == 0) return all;
    if (target <= 0 && count(region.penguins) <= stays) return 0;
    const Key<2> key{{region.floes | hub, region.penguins | hub}, static_cast<std::uint32_t>(8 * penguins + stays)};
    const std::uint64_t hash = key.hash();
    Finding known = table_.find(key, hash);
    if (known.low >= target) return known.low;
    if (known.high < target) return known.high;
    tick();
    if (known.high > all) known.high = ceiling_of(sketch);
    const Value most = known.high < target ? known.high : try_corner(sketch, target);
    (most >= target ? known.low : known.high) = most;
    known.effort = count(region.floes);
    table_.store(key, hash, known, meter_);
    return most;
}

// In one corner: a penguin slides, leaves or stays for good; or one comes in; or the corner is left as it is.
Value Catcher::try_corner(const Sketch& sketch, Value target) {
    const auto& [region, hub, penguins, stays] = sketch;
    const Region corner = smallest_region(region);
    const Cells free_agent = penguin_in_nobodys_way(corner, hub);
    Value most = kImpossible;
    for (Cells movers = free_agent != 0 ? free_agent : corner.penguins; movers != 0 && most < target;) {
        const int cell = take_first(movers);
        most = std::max(most, try_landings(sketch, only(cell), slides(cell, corner.floes), target));
        if (most >= target) break;
        const int stays_left = stays - ((slides(cell, corner.floes | hub) & hub) != 0 ? 0 : 1);
        most = std::max(most,
                        test_sketch({{region.floes, region.penguins ^ only(cell)}, hub, penguins, stays_left}, target));
    }
    if (most < target && free_agent == 0 && count(corner.penguins) < penguins)
        most = std::max(most, try_landings(sketch, 0, all_slides(hub & around(corner.floes), corner.floes), target));
    if (most < target && corner.penguins == 0)
        most =
            std::max(most, test_at_hub({{region.floes ^ corner.floes, region.penguins}, hub, penguins, stays}, target));
    return most;
}

// `from` is empty for a penguin from the hub.
Value Catcher::try_landings(const Sketch& sketch, Cells from, Cells targets, Value target) {
    Moves all;
    all.add(Move::kHand, targets);
    Value most = kImpossible;
    Ranking moves(all, [&](Move move) { return rank(move, sketch.rest.floes | sketch.hub); });
    while (!moves.empty() && most < target) {
        const int to = all[moves.take_best()].to;
        Sketch next = sketch;
        next.rest = {sketch.rest.floes ^ only(to), sketch.rest.penguins ^ from ^ only(to)};
        most = std::max(most, ice_.worth_at(to) + test_sketch(next, target - ice_.worth_at(to)));
    }
    return most;
}

}  // namespace fishcore
