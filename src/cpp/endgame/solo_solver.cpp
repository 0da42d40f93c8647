#include "endgame/solo_solver.h"

#include <algorithm>

#include "endgame/articulation.h"
#include "endgame/move_reduction.h"
#include "runtime/scored_moves.h"

namespace fishcore {
namespace {

constexpr int kTinyRegion = 3;         // trying every route is quicker than the table
constexpr int kArticulationFrom = 12;  // floes from which the articulation bound pays for itself
constexpr int kRestartsFrom = 14;      // floes from which one unlucky choice can cost much
constexpr int kHubFrom = 23;           // floes from which a hub is worth trying
constexpr int kFirstRim = 17;          // floes outside the hub; it grows with the restarts
constexpr int kSmallestHub = 6;
constexpr Nodes kFirstRestart = 200;
constexpr Nodes kEstimateNodes = 150;
constexpr Nodes kAttemptsPerRoute = 6;  // how much dearer the search for the best catch may be than that for a good one

Nodes nodes_for_attempt(int number) {
    Nodes nodes = kFirstRestart;
    for (; number > 0; --number) nodes += nodes / 4;
    return nodes;
}

}  // namespace

// Searches ask for the same few sets of floes again and again, so the sum over their regions is kept too.
Value SoloSolver::look_up(Bitboard free, Bitboard penguins, Value needed) {
    if (!several(free)) return ice_.worth_at(lsb(free));
    penguins &= around(free);
    const Key<2> key{{free, penguins}};
    const std::uint64_t hash = key.hash();
    const Entry known = table_.find(key, hash);
    if (known.low == known.high || known.high < needed) return known.high;

    Region rest{reach(penguins, free), penguins};
    Value total = 0;
    while (rest.floes != 0) {
        const Region region = take_region(rest);
        const Value others = total + ice_.worth(rest.floes);
        const Value here = best_with_restarts(region, needed - others);
        if (here + others < needed) {
            table_.store(key, hash, {.low = known.low, .high = here + others, .work = count(free)}, counter_);
            return here + others;
        }
        total += here;
    }
    table_.store(key, hash, {.low = total, .high = total, .work = count(free)}, counter_);
    return total;
}

// A search that went wrong early can spend ages below that choice. Starting again in another order loses little,
// because the table keeps every dead end.
Value SoloSolver::best_with_restarts(Region region, Value needed) {
    for (int number = 0;; ++number) {
        if (const std::optional<Value> found = attempt(region, needed, number)) return *found;
    }
}

// As `best`, or nothing if that takes too long for this attempt.
std::optional<Value> SoloSolver::attempt(Region region, Value needed, int number, Nodes at_most) {
    const int size = count(region.floes);
    restart_at_ = size < kRestartsFrom ? kNoNodeLimit : counter_.nodes() + std::min(nodes_for_attempt(number), at_most);
    shuffle_ = number;
    hub_ = 0;
    if (number != 0 && size >= kHubFrom)
        hub_ = hub_in(region, std::min(kFirstRim + number / 2, size - kSmallestHub), seed_ + shuffle_);
    try {
        return best_in(region, needed);
    } catch (const Restart&) {
        return std::nullopt;
    }
}

Value SoloSolver::static_upper_bound(Region region) const {
    return articulation_bound(HubRelaxation::of(region, 0), ice_, [](Region) { return kInfinite; });
}

Catch SoloSolver::first_catch(Region region) {
    Catch known{.region = region, .route = {}, .high = static_upper_bound(region)};
    follow(known, 0);
    return known;
}

void SoloSolver::improve(Catch& known) {
    if (const std::optional<Value> found = attempt(known.region, known.low + 1, known.attempts)) {
        if (*found > known.low) follow(known, *found);
        known.high = known.low;
        return;
    }
    const Key<2> key{{known.region.floes, known.region.penguins}};
    known.high = std::min(known.high, table_.find(key, key.hash()).high);
    // A good route is far easier to find than the best one.
    restart_at_ = counter_.nodes() + nodes_for_attempt(known.attempts++) / kAttemptsPerRoute;
    hub_ = 0;
    Value found = known.low;
    try {
        while (found < known.high) {
            const Value target = (found + known.high + 1) / 2;
            const Value value = test_in(known.region, target);
            (value >= target ? found : known.high) = value;
        }
    } catch (const Restart&) {  // NOLINT(bugprone-empty-catch): what was found so far stands
    }
    if (found > known.low) follow(known, found);
}

// Gives `known` a route that takes at least `target`, which must be possible, and leaves no slide to make.
void SoloSolver::follow(Catch& known, Value target) {
    std::vector<Move> route;
    Value taken = 0;
    for (Region rest = known.region; (around(rest.penguins) & rest.floes) != 0;) {
        const Move move = route.emplace_back(slide_that_keeps(target - taken, rest));
        taken += ice_.worth_at(move.to);
        rest = {rest.floes ^ bit(move.to), rest.penguins ^ move.ends()};
    }
    known.route = std::move(route);
    known.low = taken;
}

// Asks for everything, then for as much as the failure still allows, and so on: the higher the target, the sooner
// a wasteful slide is seen to fail.
Value SoloSolver::best_in(Region region, Value needed) {
    Value high = ice_.worth(region.floes);
    while (high >= needed) {
        const Value found = test_in(region, high);
        if (found >= high) break;
        high = found;
    }
    return high;
}

// A lower bound that is at least `target`, or an upper bound that is less.
Value SoloSolver::test(Bitboard free, Bitboard penguins, Value target) {
    if (target <= 0) return 0;
    if (!several(penguins)) {  // a lone penguin gets to enter only one of the areas around it
        Value most = 0;
        for (Bitboard doors = ring(lsb(penguins)) & free; doors != 0 && most < target;) {
            const Bitboard area = flood_fill(lowest(doors), free);
            doors &= ~area;
            most = std::max(most, test_in({area, penguins}, target));
        }
        return most;
    }
    Region rest{reach(penguins, free), penguins};
    const Value all = ice_.worth(rest.floes);
    if (all < target) return all;
    Region largest = take_region(rest);
    Value settled = 0;
    while (rest.floes != 0) {
        Region region = take_region(rest);
        if (count(region.floes) > count(largest.floes)) std::swap(region, largest);
        const Value others = settled + ice_.worth(rest.floes | largest.floes);
        const Value here = best_in(region, target - others);
        if (here + others < target) return here + others;
        settled += here;
    }
    return settled + test_in(largest, target - settled);
}

Value SoloSolver::test_in(Region region, Value target) {
    if (target <= 0) return 0;
    const Value all = ice_.worth(region.floes);
    const int size = count(region.floes);
    if (all < target || size == 1) return all;
    if (size <= kTinyRegion) return every_route(region.floes, region.penguins, all);

    const Key<2> key{{region.floes, region.penguins}};
    const std::uint64_t hash = key.hash();
    Entry known = table_.find(key, hash);
    if (known.low >= target) return known.low;
    if (known.high < target) return known.high;
    if (recalls_only_) return 0;
    tick();
    if (known.high > all) known.high = size < kArticulationFrom ? all : upper_bound_of(HubRelaxation::of(region, 0));
    if (known.high >= target && size > kFirstRim + 2 && count(hub_ & region.floes) >= kSmallestHub / 2) {
        if (const Value high = test_with_hub(region, hub_, target); high < target) known.high = high;
    }

    Value most = known.high;
    if (known.high >= target) {
        const Bitboard unhindered = several(region.penguins) ? penguin_in_nobodys_way(region) : 0;
        const Moves all_moves(unhindered != 0 ? unhindered : region.penguins, region.floes);
        ScoredMoves moves(all_moves, [&](Move move) { return rank(move, region.floes); });
        most = 0;
        while (!moves.empty() && most < target) {
            const Move move = all_moves[moves.take_best()];
            const Value gain = ice_.worth_at(move.to);
            const Value rest = test(region.floes ^ bit(move.to), region.penguins ^ move.ends(), target - gain);
            most = std::max(most, gain + rest);
        }
    }
    (most >= target ? known.low : known.high) = most;
    known.work = size;
    table_.store(key, hash, known, counter_);
    return most;
}

Value SoloSolver::upper_bound_of(const HubRelaxation& relaxed) {
    return articulation_bound(relaxed, ice_, [this](Region pocket) { return best_in(pocket, 0); });
}

Value SoloSolver::every_route(Bitboard free, Bitboard penguins, Value all) const {
    Value most = 0;
    for (Bitboard movers = penguins; movers != 0;) {
        const int from = pop_lsb(movers);
        for (Bitboard targets = slides(from, free); targets != 0;) {
            const int to = pop_lsb(targets);
            const Value gain = ice_.worth_at(to);
            if (gain == all) return all;
            most = std::max(most, gain + every_route(free ^ bit(to), penguins ^ bit(from) ^ bit(to), all - gain));
            if (most == all) return all;
        }
    }
    return most;
}

// Hug the edge: floes with few neighbours are the ones that get left behind.
int SoloSolver::rank(Move move, Bitboard floes) const {
    const Bitboard exits = ring(move.to) & floes;
    const int order = exits == 0 ? -7 * 16 : -16 * count(exits);
    if (shuffle_ == 0) return order;
    const Key<2> noise{{floes ^ move.ends(), seed_ + shuffle_}};
    return order + static_cast<int>(noise.hash() % 48);
}

Value SoloSolver::estimate(Bitboard free, Bitboard penguins) {
    if (count(free) < kRestartsFrom && !guesses_) return best(free, penguins);
    Value total = 0;
    for (Region rest{reach(penguins, free), penguins}; rest.floes != 0;) {
        const Region region = take_region(rest);
        if (guesses_) {
            total += static_upper_bound(region);
            continue;
        }
        const Key<2> key{{region.floes, region.penguins}, 1};  // guesses are kept apart from proofs
        const std::uint64_t hash = key.hash();
        Entry guess = table_.find(key, hash);
        if (guess.low != guess.high) {
            const std::optional<Value> found = attempt(region, 0, 0, kEstimateNodes);
            guess.low = guess.high = found ? *found : static_upper_bound(region) - kFish;
            guess.work = count(region.floes);
            table_.store(key, hash, guess, counter_);
        }
        total += guess.low;
    }
    return total;
}

std::vector<Move> SoloSolver::route(Bitboard free, Bitboard penguins) {
    std::vector<Move> route;
    for (Region rest{reach(penguins, free), penguins}; rest.floes != 0;) {
        Catch known{.region = take_region(rest), .route = {}};
        follow(known, best(known.region.floes, known.region.penguins));
        route.insert(route.end(), known.route.begin(), known.route.end());
    }
    return route;
}

// Whether the table shows that `target` can be taken. What it lacks counts as nothing, so only a yes is true.
bool SoloSolver::recalls(Region region, Value target) {
    recalls_only_ = true;  // no node is visited, so nothing is stored or thrown
    const bool is_known = test(region.floes, region.penguins, target) >= target;
    recalls_only_ = false;
    return is_known;
}

// Refuting a wrong slide can take long, so the table is asked first, and each gets a few nodes before any gets more.
Move SoloSolver::slide_that_keeps(Value best, Region region) {
    const Moves all(region.penguins, region.floes);
    const bool is_large = count(region.floes) >= kRestartsFrom;
    shuffle_ = hub_ = 0;
    for (Nodes allowance = 0;; allowance = 4 * allowance + 16) {
        for (ScoredMoves moves(all, [&](Move move) { return rank(move, region.floes); }); !moves.empty();) {
            const Move move = all[moves.take_best()];
            const Region next{region.floes ^ bit(move.to), region.penguins ^ move.ends()};
            const Value rest = best - ice_.worth_at(move.to);
            restart_at_ = is_large ? counter_.nodes() + allowance : kNoNodeLimit;
            try {
                if (is_large && allowance == 0 ? recalls(next, rest) : test(next.floes, next.penguins, rest) >= rest)
                    return move;
            } catch (const Restart&) {
                continue;
            }
        }
    }
}

}  // namespace fishcore
