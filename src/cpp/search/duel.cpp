#include "search/duel.h"

#include <utility>

#include "search/evaluation.h"
#include "search/promise.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 12;  // contested floes from which threads divide the moves between them
constexpr int kOrderedFrom = 9;  // contested floes from which a side that is expected to fail still orders its slides
constexpr int kEvaluatedFrom = 23;  // and from which a wrong first choice costs enough to ask the evaluation too
constexpr int kLargestAside = 14;   // floes in a region that is valued on its own
constexpr Value kLikelyShare = 6 * kFish + kFish / 2;  // a sure share seldom closes a wider gap

Cells live_cells(const Front& front) {
    const Region live = regions_of_areas(front.contested(), front.free(), front.mover | front.rival);
    return live.floes | live.penguins;
}

int richest(Cells floes, const Ice& ice) {
    const Cells rich = floes & ice.more[1];
    floes = rich != 0 ? rich : floes;
    const Cells richer = floes & ice.more[0];
    return first(richer != 0 ? richer : floes);
}

// What `penguins` are sure to take of the contested floes though they move second. Their exits are paired, no floe
// twice; when the rival lands on one of a pair they take the other, and otherwise they start on a new pair.
Value sure_share(Cells penguins, Cells contested, const Ice& ice) {
    Value sure = 0;
    Value unpaired = 0;
    while (penguins != 0) {
        Cells exits = ring(take_first(penguins)) & contested;
        if (exits == 0) continue;
        const int best = richest(exits, ice);
        exits ^= only(best);
        contested ^= only(best);
        if (exits != 0) {
            const int second = richest(exits, ice);
            contested ^= only(second);
            sure += ice.worth_at(second);
        } else {
            sure += std::min(unpaired, ice.worth_at(best));
            unpaired = unpaired != 0 ? 0 : ice.worth_at(best);
        }
    }
    return sure;
}

}  // namespace

Value Duel::test(const State& state, Favour favour, Value beta) {
    const Game game = favour == Favour::kNobody ? kReal : favour == Favour::kUs ? kWeAreFavoured : kTheyAreFavoured;
    return test(Front::of(state), game, beta);
}

Move Duel::hint(const State& state, Favour favour) {
    Front front = Front::of(state);
    if (front.contested() == 0) return kNoMove;
    front = front.within(favour == Favour::kNobody ? front.free() | around(front.free()) : live_cells(front));
    const Key<2> key = key_of(front.free(), front.mover, front.rival);
    return table_.find(key, key.hash()).move;
}

Value Duel::test(const Front& front, Game game, Value beta) { return test_live(front, live_cells(front), game, beta); }

// For the side that has just moved, the rival of `front`: a lower bound on its margin to come if that is at least
// `beta`. It goes for the floes that only it can reach, and the other side takes at most the rest of what it reaches.
FISHCORE_INLINE Value Duel::floor_after_moving(const Front& front, Value beta) {
    const Cells alone = front.theirs & ~front.ours;
    const Value hoped = ice_.worth(alone);
    Value rest = -ice_.worth(front.ours);
    if (rest + hoped < beta) {
        if (rest + hoped + kLikelyShare < beta) return -kInfinite;
        // Each of these floes is one more for this side and one less for the other.
        rest += 2 * sure_share(front.rival & ~around(alone), front.contested(), ice_);
        if (rest + hoped < beta) return -kInfinite;
    }
    return rest + worker_.catcher.best(alone, front.rival, beta - rest);
}

Value Duel::test_live(const Front& front, Cells live, Game game, Value beta) {
    worker_.meter.tick();
    if (front.contested() == 0) {
        const Value lost = worker_.catcher.best(front.theirs, front.rival);
        return worker_.catcher.best(front.ours, front.mover, beta + lost) - lost;
    }
    if (game == kReal) return search(front.within(front.free() | around(front.free())), game, beta);
    const Value cash = cash_in(front, live, game);
    return cash + search(front.within(live), game, beta - cash);
}

FISHCORE_INLINE Value Duel::cash_in(const Front& front, Cells live, Game& game) {
    Value cash = 0;
    if (const Cells apart = front.ours & ~live; apart != 0) {
        cash += worker_.catcher.best(apart, front.mover & ~live);
        if (game == kWeAreFavoured) game = kWePass;
    }
    if (const Cells apart = front.theirs & ~live; apart != 0) {
        cash -= worker_.catcher.best(apart, front.rival & ~live);
        if (game == kTheyAreFavoured) game = kTheyPass;
    }
    return cash;
}

Value Duel::search(const Front& front, Game game, Value beta) {
    const Key<2> key = key_of(front.free(), front.mover, front.rival);
    const std::uint64_t hash = key.hash();
    Finding known = table_.find(key, hash);
    if (known.low >= beta && known.low_game <= game) return known.low;
    if (known.high < beta && known.high_game >= game) return known.high;
    if (const Value floor = floor_after_moving(front, 1 - beta); floor > -beta) return -floor;

    const Nodes began = worker_.meter.nodes();
    if (game == kReal) {
        if (const Value low = test(front, kTheyAreFavoured, beta); low >= beta) return low;
        if (const Value high = test(front, kWeAreFavoured, beta); high < beta) return high;
    }
    Value best = game < kReal ? try_regions_apart(front, beta) : -kInfinite;
    if (best < beta) best = try_slides(front, game, beta, hash, known.move);
    if (best < beta && game == kWePass) best = std::max(best, -search(front.passed(), kTheyPass, 1 - beta));
    (best >= beta ? known.low : known.high) = best;
    (best >= beta ? known.low_game : known.high_game) = game;
    known.effort = std::max(known.effort, effort_of(worker_.meter.nodes() - began + 1));
    table_.store(key, hash, known, worker_.meter);
    return best;
}

// The mover can start in one region and from then on answer wherever the rival plays. Within each region that looks
// like a game in which the rival may pass, so the sum of those games is a lower bound.
Value Duel::try_regions_apart(const Front& front, Value beta) {
    const Cells free = front.free();
    const Region one = regions_of_areas(spread(lowest(free), free), free, front.mover | front.rival);
    if (one.floes == free) return -kInfinite;
    const Cells cells = one.floes | one.penguins;
    const Cells small = 2 * count(one.floes & front.contested()) <= count(front.contested()) ? cells : ~cells;
    if (count(small & free) > kLargestAside) return -kInfinite;
    const Front aside = front.within(small).passed();
    Value low = -ice_.worth(aside.theirs);
    Value high = ice_.worth(aside.ours);
    const Key<2> key = key_of(aside.free(), aside.mover, aside.rival);
    const Finding known = table_.find(key, key.hash());
    low = std::max(low, known.low);
    if (known.high_game == kWePass) high = std::min(high, known.high);
    for (Value guess = 0; low < high;) {
        const Value question = std::clamp(guess, low + 1, high);
        guess = search(aside, kWePass, question);
        (guess >= question ? low : high) = guess;
    }
    return search(front.within(~small), kTheyPass, beta + high) - high;
}

Value Duel::try_slides(const Front& front, Game game, Value beta, std::uint64_t hash, Move& best_move) {
    // A slide into an area that is the mover's alone commits a penguin and does nothing else: a pass is no worse.
    Children children(front, game == kWePass ? front.contested() : front.free());
    Outcome outcome{-kInfinite, best_move};
    Open open;
    if (!has_plain_success(children, beta, outcome) && !has_known_success(children, game, beta, outcome, open)) {
        Ranking ranking = ranked(children, open, game, beta, best_move);
        Claims* claims = count(front.contested()) >= kSharedFrom ? worker_.claims : nullptr;
        visit_moves(claims, hash, ranking, true, [&](int i) {
            const Value gain = children.gain(i, ice_);
            const Value reply = test_live(children.front(i), children.live[i], flipped(game), gain - beta + 1);
            return outcome.takes(gain - reply, beta, children, i);
        });
    }
    best_move = outcome.move;
    return outcome.value;
}

// Looks for a slide that succeeds with no search.
FISHCORE_INLINE bool Duel::has_plain_success(Children& children, Value beta, Outcome& outcome) {
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_reach(at);
        for (int i = at; i < std::min(at + kLanes, children.size); ++i) {
            const Value gain = children.gain(i, ice_);
            const Value low = gain + floor_after_moving(children.front(i), beta - gain);
            if (low >= beta) return outcome.takes(low, beta, children, i);
        }
    }
    return false;
}

// Many children have been met before, by the same slides in another order. Marks those that still need a search.
FISHCORE_INLINE bool Duel::has_known_success(Children& children, Game game, Value beta, Outcome& outcome, Open& open) {
    const auto key_at = [&children](int i) {
        const Front child = children.front(i).within(children.live[i]);
        return key_of(child.free(), child.mover, child.rival);
    };
    std::array<std::uint64_t, kMaxMoves> hashes;
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_live(at);
        for (int i = at; i < std::min(at + kLanes, children.size); ++i) table_.prefetch(hashes[i] = key_at(i).hash());
    }
    for (int i = 0; i < children.size; ++i) {
        open[i] = true;
        if (game == kReal || children.live[i] == 0) continue;
        const Finding known = table_.find(key_at(i), hashes[i]);
        if (known.effort == 0) continue;
        Game next = flipped(game);
        const Value gain = children.gain(i, ice_) - cash_in(children.front(i), children.live[i], next);
        if (gain - known.high >= beta && known.high_game >= next)
            return outcome.takes(gain - known.high, beta, children, i);
        if (gain - known.low < beta && known.low_game <= next)
            open[i] = outcome.takes(gain - known.low, beta, children, i);
    }
    return false;
}

// On the scale of `promise`.
int Duel::second_opinion(const Children& children, int i) const {
    const Front child = children.front(i);
    State state{.free = child.free(), .penguins = {child.rival, child.mover}, .turn = 1};
    return (children.gain(i, ice_) + expected_margin(state, 0, worker_)) / 5;
}

FISHCORE_INLINE Ranking Duel::ranked(const Children& children, const Open& open, Game game, Value beta,
                                     Move known) const {
    // The favoured side is the one expected to fail, and then the order of its slides does not matter.
    const bool trained = count(children.parent.contested()) >= (game > kReal ? kOrderedFrom : 0);
    const bool large = count(children.parent.contested()) >= kEvaluatedFrom;
    const Cells known_mover = children.parent.mover ^ known.ends();
    Ranking ranking;
    for (int at = 0; at < children.size; at += kLanes) {
        PromiseFeatures features;
        bool described = false;
        for (int i = at; i < std::min(at + kLanes, children.size); ++i) {
            if (!open[i]) continue;
            if (children.mover[i] == known_mover) {
                ranking.add(i, Ranking::kTop);
            } else if (trained) {
                if (!std::exchange(described, true)) describe_children(children, at, beta, ice_, features);
                ranking.add(i, promise(features, i - at) + (large ? second_opinion(children, i) : 0));
            } else {
                ranking.add(i, children.gain(i, ice_) + ice_.worth(children.ours[i]) - ice_.worth(children.theirs[i]));
            }
        }
    }
    return ranking;
}

}  // namespace fishcore
