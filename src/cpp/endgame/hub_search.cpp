// The part of SoloSolver that searches a HubRelaxation.
#include "endgame/move_reduction.h"
#include "endgame/solo_solver.h"
#include "runtime/scored_moves.h"

namespace fishcore {
namespace {

constexpr Value kImpossible = -7 * kCells * kFish;  // still negative with all the fish added
static_assert(kImpossible >= -Entry::kUnbounded);

Region smallest_region(Region rest) {
    Region smallest = take_region(rest);
    while (rest.floes != 0) {
        const Region next = take_region(rest);
        if (count(next.floes) < count(smallest.floes)) smallest = next;
    }
    return smallest;
}

}  // namespace

Value SoloSolver::test_with_hub(Region region, Bitboard hub, Value target) {
    const Value in_hub = ice_.worth(region.floes & hub);
    return in_hub + test_relaxed(HubRelaxation::of(region, hub), target - in_hub);
}

// What has come away from the hub is valued as it really is, and its penguins end there.
Value SoloSolver::test_relaxed(HubRelaxation relaxed, Value target) {
    const Bitboard penguins = relaxed.rest.penguins;
    const Bitboard floes = reach(penguins | relaxed.hub, relaxed.rest.floes);
    if (const Value all = ice_.worth(floes); all < target) return all;
    const Bitboard at_hub = penguins & around(relaxed.hub);
    relaxed.rest = regions_of_areas(reach(relaxed.hub | at_hub, floes), floes, penguins);
    Region away{floes ^ relaxed.rest.floes, penguins & ~relaxed.rest.penguins & ~at_hub};
    relaxed.stays -= count(away.penguins);
    if (relaxed.stays < 0) return kImpossible;
    Value settled = 0;
    while (away.floes != 0) settled += best_in(take_region(away), 0);
    return settled + test_at_hub(relaxed, target - settled);
}

Value SoloSolver::test_at_hub(const HubRelaxation& relaxed, Value target) {
    const auto& [region, hub, penguins, stays] = relaxed;
    const Value all = ice_.worth(region.floes);
    if (all < target || all == 0) return all;
    if (target <= 0 && count(region.penguins) <= stays) return 0;
    const Key<2> key{{region.floes | hub, region.penguins | hub}, static_cast<std::uint32_t>(8 * penguins + stays)};
    const std::uint64_t hash = key.hash();
    Entry known = table_.find(key, hash);
    if (known.low >= target) return known.low;
    if (known.high < target) return known.high;
    tick();
    if (known.high > all) known.high = upper_bound_of(relaxed);
    const Value most = known.high < target ? known.high : try_corner(relaxed, target);
    (most >= target ? known.low : known.high) = most;
    known.work = count(region.floes);
    table_.store(key, hash, known, counter_);
    return most;
}

// In one corner: a penguin slides, leaves or stays for good; or one comes in; or the corner is left as it is.
Value SoloSolver::try_corner(const HubRelaxation& relaxed, Value target) {
    const auto& [region, hub, penguins, stays] = relaxed;
    const Region corner = smallest_region(region);
    const Bitboard unhindered = penguin_in_nobodys_way(corner, hub);
    Value most = kImpossible;
    for (Bitboard movers = unhindered != 0 ? unhindered : corner.penguins; movers != 0 && most < target;) {
        const int cell = pop_lsb(movers);
        most = std::max(most, try_landings(relaxed, bit(cell), slides(cell, corner.floes), target));
        if (most >= target) break;
        const int stays_left = stays - ((slides(cell, corner.floes | hub) & hub) != 0 ? 0 : 1);
        most = std::max(most,
                        test_relaxed({{region.floes, region.penguins ^ bit(cell)}, hub, penguins, stays_left}, target));
    }
    if (most < target && unhindered == 0 && count(corner.penguins) < penguins)
        most = std::max(most, try_landings(relaxed, 0, all_slides(hub & around(corner.floes), corner.floes), target));
    if (most < target && corner.penguins == 0)
        most =
            std::max(most, test_at_hub({{region.floes ^ corner.floes, region.penguins}, hub, penguins, stays}, target));
    return most;
}

// `from` is empty for a penguin from the hub.
Value SoloSolver::try_landings(const HubRelaxation& relaxed, Bitboard from, Bitboard targets, Value target) {
    Moves all;
    all.add(Move::kHand, targets);
    Value most = kImpossible;
    ScoredMoves moves(all, [&](Move move) { return rank(move, relaxed.rest.floes | relaxed.hub); });
    while (!moves.empty() && most < target) {
        const int to = all[moves.take_best()].to;
        HubRelaxation next = relaxed;
        next.rest = {relaxed.rest.floes ^ bit(to), relaxed.rest.penguins ^ from ^ bit(to)};
        most = std::max(most, ice_.worth_at(to) + test_relaxed(next, target - ice_.worth_at(to)));
    }
    return most;
}

}  // namespace fishcore
