#include "solve/two_player_search.h"

#include <span>
#include <utility>

#include "solve/bounds.h"
#include "solve/proof_cost.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 11;             // contested floes from which threads divide the moves between them
constexpr int kVirtualLoss = 6 * kLogUnit;  // for a slide that another thread is searching

// Set together, for the least time on close positions.
constexpr int kAttackersBenefit = kLogUnit / 2;  // of the doubt, as to who tries a sum: only its own can prove anything
constexpr int kPassPenalty = 5 * kLogUnit;       // once every slide has failed, a pass is less likely to succeed
constexpr int kHopeless = -5 * kLogUnit / 2;     // no static bound is tried below this logit
constexpr int kHeadStart = 5 * kLogUnit / 3;     // of the side that is expected to succeed
constexpr int kPatience = 7 * kLogUnit / 4;      // a slide is kept until it looks this much worse than the next
constexpr int kEffortPerPlace = kLogUnit / 2;    // at least, in the order of the slides
constexpr int kHurry = 5 * kLogUnit / 2;
constexpr int kMostDiscount = 6 * kLogUnit;

// For the defender's sum, which only has to make the attacker give up.
Probe hurried(Probe probe) {
    if (probe.game > kReal && probe.threshold != kEndless) probe.threshold -= kHurry;
    return probe;
}

int threshold_for(int effort) { return effort < kMostEffort ? effort : kEndless; }

}  // namespace

struct TwoPlayerSearch::Expansion {
    // Leaves the arrays unset.
    Expansion(Children& all, Probe asked, std::uint64_t own_hash, Outcome& so_far)
        : children(all), probe(asked), hash(own_hash), outcome(so_far) {}

    Children& children;
    Probe probe;
    std::uint64_t hash;
    Outcome& outcome;
    Candidates open;
    std::array<int, kMaxMoves> efforts;  // at which the attacker left these slides before, or 0
};

Move TwoPlayerSearch::tt_move(const State& state, Relaxation game) {
    const Node node = Node::of(state);
    if (node.contested() == 0) return kNoMove;
    return stored_move(game == kReal ? node.part(node.free(), 0) : node.within(live_in(node, context_.solo)));
}

Answer TwoPlayerSearch::answer(const Node& node, Bitboard live, Probe probe) {
    if (node.contested() == 0) {
        const Value lost = context_.solo.best(node.theirs, node.rival);
        return {context_.solo.best(node.ours, node.mover, probe.beta + lost) - lost};
    }
    if (probe.game == kReal) {
        if (const std::optional<Value> bound = relaxed_bound(node, live, probe)) return {*bound};
        return search(node.part(node.free(), 0), probe);
    }
    const Value cash = cash_in(node, live, probe.game, context_.solo);
    probe.beta -= cash;
    return cash + search(node.within(live), probe);
}

// Either side may attack in its relaxed game. They take turns, starting with the one that is expected to succeed.
std::optional<Value> TwoPlayerSearch::relaxed_bound(const Node& node, Bitboard live, Probe probe) {
    Relaxation game = probe.cut_logit < 0 ? kWeAreFavoured : kTheyAreFavoured;
    for (int waiting = predicted_effort(node.state()) + kHeadStart;; game = flipped(game)) {
        const Answer found = answer(node, live, {game, probe.beta, probe.cut_logit, threshold_for(waiting)});
        if ((found.value >= probe.beta) == (game == kTheyAreFavoured)) return found.value;
        if (waiting == kEndless && found.effort == kEndless) return std::nullopt;
        waiting = found.effort;
    }
}

Answer TwoPlayerSearch::search(const Node& node, Probe probe) {
    const Key<2> key = key_of(node);
    const std::uint64_t hash = key.hash();
    const Entry known = table_.find(key, hash);
    if (const std::optional<Answer> recalled = recalled_from(known, probe)) return *recalled;
    if (const Value bound = bound_after_moving(node, 1 - probe.beta, ice_, context_.solo).value; bound > -probe.beta)
        return {-bound};
    SearchThread& thread = context_.thread;
    if (thread.busy == nullptr || count(node.contested()) < kSharedFrom)
        return search_unknown(node, probe, hash, known);
    return path_.search_unless_settled(
        thread.counter.nodes(), [&] { return recalled_from(table_.find(key, hash), probe); },
        [&] { return search_unknown(node, probe, hash, known); });
}

Answer TwoPlayerSearch::search_unknown(const Node& node, Probe probe, std::uint64_t hash, Entry known) {
    const Nodes began = context_.thread.counter.nodes();
    context_.thread.counter.tick();
    Outcome outcome = decide(node, probe, hash, fresh_move(known, probe.beta));
    const bool yes = outcome.best.value >= probe.beta;
    int version = outcome.game;
    if (outcome.best.effort != kEndless) {
        outcome.best.effort = std::min(outcome.best.effort, kMostEffort);
        version = (yes ? 1 : -1) * version_of(outcome.best.effort);
    }
    (yes ? known.low : known.high) = outcome.best.value;
    (yes ? known.low_version : known.high_version) = version;
    if (yes) known.move = outcome.move;
    known.work = std::max(known.work, work_of(context_.thread.counter.nodes() - began));
    table_.store(key_of(node), hash, known, context_.thread.counter);
    return outcome.best;
}

// The side that is expected to succeed first tries a sum of regions.
FISHCORE_INLINE TwoPlayerSearch::Outcome TwoPlayerSearch::decide(const Node& node, Probe probe, std::uint64_t hash,
                                                                 Move known) {
    const int lean = probe.cut_logit + (probe.attacks() ? kAttackersBenefit : -kAttackersBenefit);
    if (probe.game != kReal && lean > 0) {
        if (const Value low = sum_lower_bound(node, hurried(probe), true, known); low >= probe.beta)
            return {{low}, known, kTheyPass};
    } else if (probe.game != kReal && lean < 0) {
        if (const Value high = -sum_lower_bound(node.passed(), hurried(probe.after(0)), false, known);
            high < probe.beta)
            return {{high}, known, kWePass};
    }
    Outcome outcome{{-kInfinite}, known, probe.game};
    try_slides(node, probe, hash, outcome);
    if (outcome.best.value >= probe.beta) {
        killer_ = outcome.move;
        if (context_.root != nullptr) context_.root->success = outcome.move;
    }
    return outcome;
}

void TwoPlayerSearch::try_slides(const Node& node, Probe probe, std::uint64_t hash, Outcome& outcome) {
    Mustplay mustplay;
    if (Mustplay::may_pay(probe)) mustplay.find(node, probe.beta, ice_, context_.solo);
    outcome.best.value = mustplay.upper;
    Children children(node, node.worth_entering(probe.game), mustplay.harmless);
    if (static_cutoff(children, probe, outcome)) return;
    Expansion here(children, probe, hash, outcome);
    const bool may_pass = probe.game == kWePass && !mustplay.any();
    if (may_pass) table_.prefetch(key_of(node.passed()).hash());
    if (transposition_cutoff(here) || search_moves(here) || !may_pass) return;
    const RootWatch only_the_pass(context_, 0);
    probe.cut_logit -= kPassPenalty;
    outcome.takes(-search(node.passed(), probe.after(0)), probe.beta);
}

// Looks for a slide that succeeds with no search.
FISHCORE_INLINE bool TwoPlayerSearch::static_cutoff(Children& children, Probe probe, Outcome& outcome) {
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_reach(at);
        if (probe.cut_logit < kHopeless) continue;
        for (Bitboard lanes = within_reach_of(children, at, probe.beta, ice_); lanes != 0;) {
            const int i = at + pop_lsb(lanes);
            const Value low = bound_of(children, i, probe.beta, ice_, context_.solo).value;
            if (low >= probe.beta) return outcome.takes({low}, probe.beta, children, i);
        }
    }
    return false;
}

// Many children have been met before, by the same slides in another order. Lists those that still need a search.
FISHCORE_INLINE bool TwoPlayerSearch::transposition_cutoff(Expansion& here) {
    Children& children = here.children;
    const Probe probe = here.probe;
    const auto key_at = [&children](int i) { return key_of(children.node(i).within(children.live[i])); };
    std::array<std::uint64_t, kMaxMoves> hashes;
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_live(at, context_.solo);
        for (int i = at; i < std::min(at + kLanes, children.size); ++i) table_.prefetch(hashes[i] = key_at(i).hash());
    }
    for (int i = 0; i < children.size; ++i) {
        here.open.places[here.open.size++] = i;
        here.efforts[i] = 0;
        if (probe.game == kReal || children.live[i] == 0) continue;
        const Entry known = table_.find(key_at(i), hashes[i]);
        if (known.work == 0) continue;
        Relaxation next = flipped(probe.game);
        const Value gain = children.gain(i, ice_) - cash_in(children.node(i), children.live[i], next, context_.solo);
        Probe asked = probe.after(gain);
        asked.game = next;
        if (const std::optional<Answer> recalled = recalled_from(known, asked)) {
            if (here.outcome.takes(gain + -*recalled, probe.beta, children, i)) return true;
            --here.open.size;
        } else if (known.low >= asked.beta) {
            here.efforts[i] = effort_in(known.low_version);
        }
    }
    return false;
}

FISHCORE_INLINE Answer TwoPlayerSearch::try_slide(const Expansion& here, int i, int cut_logit, int threshold) {
    const Value gain = here.children.gain(i, ice_);
    const Probe next = Probe{here.probe.game, here.probe.beta, cut_logit, threshold}.after(gain);
    return gain + -answer(here.children.node(i), here.children.live[i], next);
}

FISHCORE_INLINE bool TwoPlayerSearch::search_moves(Expansion& here) {
    const Children& children = here.children;
    const Probe probe = here.probe;
    Candidates& open = here.open;
    RootWatch watch(context_, open.size);
    const Move killer = killer_;
    // The slide that succeeded here before usually does again, which saves ordering the others.
    const Move before = here.outcome.move;
    int* known = before ? std::ranges::find_if(open, [&](int i) { return children.follows(i, before); }) : open.end();
    const bool eldest = known == open.end();
    if (!eldest) {
        const Answer found = try_slide(here, *known, probe.cut_logit, probe.threshold);
        if (here.outcome.takes(found, probe.beta, children, *known)) return true;
        if (found.effort == kEndless) watch.note_failure();
        std::shift_left(known, open.end(), 1);
        --open.size;
    }
    MovePicker picker(children, open, probe, context_.solo, killer);
    if (picker.predicted && context_.tables.trace_hook) context_.tables.trace_hook(children.parent, probe, picker.cost);
    BusyTable* busy = count(children.parent.contested()) >= kSharedFrom ? context_.thread.busy : nullptr;
    return probe.attacks() && picker.predicted ? try_by_effort(here, picker, busy, eldest, watch)
                                               : try_in_order(here, picker, busy, eldest, watch);
}

FISHCORE_INLINE bool TwoPlayerSearch::try_in_order(Expansion& here, MovePicker& picker, BusyTable* busy, bool eldest,
                                                   RootWatch& watch) {
    const Probe probe = here.probe;
    int penalty = eldest ? 0 : picker.penalty();
    const bool waits_for_first = eldest && probe.cut_logit > -kLogUnit;  // not where every slide is expected to fail
    visit_moves(busy, here.hash, picker.moves, waits_for_first, [&](int i) {
        const int cut_logit = std::exchange(picker.cut_logits[i], -kEndless) - std::exchange(penalty, picker.penalty());
        // Refuting the defender's slide is worth the less effort, the likelier it is that another will hold.
        int discount = 0;
        if (picker.predicted && probe.threshold != kEndless) {
            int other = -kEndless;
            for (const int k : here.open) other = std::max(other, picker.cut_logits[k]);
            discount = std::min(softplus(other) * (picker.valued ? 2 : 3), kMostDiscount);
        }
        Answer found = try_slide(here, i, cut_logit, probe.threshold - discount);
        if (found.effort != kEndless) found.effort += discount;
        if (here.outcome.takes(found, probe.beta, here.children, i)) return true;
        if (found.effort == kEndless) watch.note_failure();
        return false;
    });
    return here.outcome.best.value >= probe.beta;
}

// The attacker follows the slide of least effort until that well exceeds the next one's, and so on up to the threshold.
FISHCORE_INLINE bool TwoPlayerSearch::try_by_effort(Expansion& here, MovePicker& picker, BusyTable* busy, bool eldest,
                                                    RootWatch& watch) {
    const Probe probe = here.probe;
    std::array<int, kMaxMoves> order;
    int size = 0;
    for (int least = 0; !picker.moves.empty(); ++size) {
        const int i = order[size] = picker.moves.take_best();
        const int effort = std::clamp(picker.efforts[i], least, kMostEffort);  // the order knows more than the efforts
        here.efforts[i] = std::max(here.efforts[i], effort);
        least = std::min(effort + (picker.valued ? 0 : kEffortPerPlace), kMostEffort);
    }
    const std::span slides(order.data(), size);
    for (;; eldest = false) {
        const auto effort = [&here](int i) { return here.efforts[i]; };
        int next = *std::ranges::min_element(slides, {}, effort);
        if (effort(next) == kEndless) return false;
        if (effort(next) > probe.threshold) return here.outcome.takes({probe.beta - 1, effort(next)}, probe.beta);
        if (busy != nullptr && (!eldest || picker.cut_logits[next] < kLogUnit)) {
            next = *std::ranges::min_element(slides, {}, [&](int i) {
                const bool is_due = effort(i) <= probe.threshold && effort(i) != kEndless;
                return is_due ? effort(i) + (busy->is_busy(here.hash, i) ? kVirtualLoss : 0) : 2 * kEndless;
            });
        }
        int rival = kEndless;
        for (const int i : slides) rival = std::min(rival, i == next ? kEndless : effort(i));
        const int threshold = std::min(probe.threshold, threshold_for(std::max(effort(next), rival + kPatience)));
        Answer found{};
        visit_marked(busy, here.hash, next, [&](int i) {
            found = try_slide(here, i, picker.cut_logits[i] - (eldest ? 0 : picker.penalty()), threshold);
        });
        here.efforts[next] = found.effort;
        if (found.effort != kEndless) continue;
        if (here.outcome.takes(found, probe.beta, here.children, next)) return true;
        watch.note_failure();
    }
}

}  // namespace fishcore
