#include "solve/two_player_search.h"

#include <utility>

#include "solve/bounds.h"
#include "solve/decomposition.h"
#include "solve/quick_evaluation.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 11;       // contested floes from which threads divide the moves between them
constexpr int kSplitFrom = 4;         // contested floes
constexpr int kStartedAsideFrom = 7;  // contested floes
constexpr int kLinkedFrom = 10;       // free floes from which a penguin may give up one side for the sake of a split
constexpr int kAskedFrom = 20;        // free floes from which the evaluation is asked whether a split can succeed
constexpr Value kEvaluationSlack = kFish * 3 / 8;  // by which it may fall short and the sum still be tried

}  // namespace

Move TwoPlayerSearch::tt_move(const State& state, Relaxation game) {
    const Node node = Node::of(state);
    if (node.contested() == 0) return kNoMove;
    return stored_move(game == kReal ? node.part(node.free(), 0) : node.within(node.live()));
}

FISHCORE_INLINE Value TwoPlayerSearch::cash_in(const Node& node, Bitboard live, Relaxation& game) {
    Value cash = 0;
    if (const Bitboard apart = node.ours & ~live; apart != 0) {
        cash += context_.solo.best(apart, node.mover & ~live);
        if (game == kWeAreFavoured) game = kWePass;
    }
    if (const Bitboard apart = node.theirs & ~live; apart != 0) {
        cash -= context_.solo.best(apart, node.rival & ~live);
        if (game == kTheyAreFavoured) game = kTheyPass;
    }
    return cash;
}

Value TwoPlayerSearch::test_live(const Node& node, Bitboard live, Probe probe) {
    if (node.contested() == 0) {
        const Value lost = context_.solo.best(node.theirs, node.rival);
        return context_.solo.best(node.ours, node.mover, probe.beta + lost) - lost;
    }
    if (probe.game == kReal) return search(node.part(node.free(), 0), probe);
    const Value cash = cash_in(node, live, probe.game);
    probe.beta -= cash;
    return cash + search(node.within(live), probe);
}

Value TwoPlayerSearch::search(const Node& node, Probe probe) {
    const Key<2> key = key_of(node);
    const std::uint64_t hash = key.hash();
    const Entry known = table_.find(key, hash);
    if (const std::optional<Value> value = answer_in(known, probe)) return *value;
    if (const Value bound = bound_after_moving(node, 1 - probe.beta, ice_, context_.solo).value; bound > -probe.beta)
        return -bound;
    SearchThread& thread = context_.thread;
    if (thread.busy == nullptr || count(node.contested()) < kSharedFrom)
        return search_unknown(node, probe, hash, known);
    return thread.path.search_unless_settled(
        thread.counter.nodes(), [&] { return answer_in(table_.find(key, hash), probe); },
        [&] { return search_unknown(node, probe, hash, known); });
}

Value TwoPlayerSearch::search_unknown(const Node& node, Probe probe, std::uint64_t hash, Entry known) {
    const auto [game, beta, cut_logit] = probe;
    const Nodes began = context_.thread.counter.nodes();
    context_.thread.counter.tick();
    if (game == kReal) {
        // The relaxed game that can prove the expected answer goes first.
        const Relaxation likely = cut_logit < 0 ? kWeAreFavoured : kTheyAreFavoured;
        for (const Relaxation relaxed : {likely, flipped(likely)}) {
            const Value value = test(node, {relaxed, beta, cut_logit});
            if ((value >= beta) == (relaxed == kTheyAreFavoured)) return value;
        }
    }
    const Outcome outcome = decide(node, probe, hash, fresh_move(known, beta));
    const bool yes = outcome.value >= beta;
    (yes ? known.low : known.high) = outcome.value;
    (yes ? known.low_version : known.high_version) = outcome.game;
    if (yes) known.move = outcome.move;
    const Nodes nodes = context_.thread.counter.nodes() - began;
    if (context_.tables.trace_hook) context_.tables.trace_hook(node, probe, yes, nodes);
    known.work = std::max(known.work, work_of(nodes));
    table_.store(key_of(node), hash, known, context_.thread.counter);
    return outcome.value;
}

// The side that is expected to succeed first tries a sum of regions.
FISHCORE_INLINE TwoPlayerSearch::Outcome TwoPlayerSearch::decide(const Node& node, Probe probe, std::uint64_t hash,
                                                                 Move known) {
    const auto [game, beta, cut_logit] = probe;
    if (game != kReal && cut_logit > 0) {
        if (const Value low = sum_lower_bound(node, beta, cut_logit, true, known); low >= beta)
            return {low, known, kTheyPass};
    } else if (game != kReal && cut_logit < 0) {
        if (const Value high = -sum_lower_bound(node.passed(), 1 - beta, -cut_logit, false, known); high < beta)
            return {high, known, kWePass};
    }
    Outcome outcome{-kInfinite, known, game};
    try_slides(node, probe, hash, outcome);
    if (outcome.value >= beta) {
        killer_ = outcome.move;
        if (context_.root != nullptr) context_.root->success = outcome.move;
    }
    return outcome;
}

// The mover of `node` can answer wherever the rival plays, after starting in either part if it `moves_first`. Within
// each part that looks like a game in which the rival may pass, so the sum of those games is a lower bound.
Value TwoPlayerSearch::sum_lower_bound(const Node& node, Value beta, int cut_logit, bool moves_first, Move& start) {
    if (count(node.contested()) < kSplitFrom) return -kInfinite;
    const Decomposition split = Decomposition::best_of(node, count(node.free()) >= kLinkedFrom);
    if (split.aside == 0) return -kInfinite;
    // `joining` is the link if it goes aside, and otherwise empty.
    const auto sum_with = [&](Bitboard joining) {
        const Node aside = node.part(split.aside, split.link ^ joining);
        const Node rest = node.part(node.free() ^ split.aside, joining);
        const Value second = -value_aside(aside.passed(), kWePass);
        Value low = second + test_rest(rest, {kTheyPass, beta - second, cut_logit}, moves_first);
        if (low >= beta || !moves_first || count(node.contested()) < kStartedAsideFrom) return low;
        const Value first = value_aside(aside, kTheyPass);
        if (first <= second) return low;
        const RootWatch elsewhere(context_, kMaxMoves);
        low = first + test_rest(rest, {kTheyPass, beta - first, cut_logit}, false);
        if (low >= beta) start = stored_move(aside.within(aside.live()));
        return low;
    };
    const Value low = sum_with(0);
    return low >= beta || split.link == 0 ? low : sum_with(split.link);
}

// Gives up on a large part in which the evaluation sees too little.
FISHCORE_INLINE Value TwoPlayerSearch::test_rest(const Node& rest, Probe probe, bool moves_first) {
    if (count(rest.free()) >= kAskedFrom) {
        State state{.free = rest.free(), .penguins = {rest.mover, rest.rival}};
        state.turn = moves_first ? 0 : 1;
        if (expected_margin(state, 0, context_.solo) + kEvaluationSlack < probe.beta) return -kInfinite;
    }
    return moves_first ? test(rest, probe) : -test(rest.passed(), probe.after(0));
}

// The mover's exact margin in a small game in which one side may pass.
Value TwoPlayerSearch::value_aside(const Node& aside, Relaxation game) {
    const RootWatch elsewhere(context_, kMaxMoves);
    const Bitboard live = aside.live();
    const Value cash = cash_in(aside, live, game);
    if (live == 0) return cash;
    const Node node = aside.within(live);
    const Key<2> key = key_of(node);
    const Entry known = table_.find(key, key.hash());
    Value low = std::max(-ice_.worth(node.theirs), known.low_version <= game ? known.low : -kInfinite);
    Value high = std::min(ice_.worth(node.ours), known.high_version >= game ? known.high : kInfinite);
    for (Value guess = 0; low < high;) {
        const Value beta = std::clamp(guess, low + 1, high);
        guess = search(node, {game, beta, 0});
        (guess >= beta ? low : high) = guess;
    }
    return cash + high;
}

void TwoPlayerSearch::try_slides(const Node& node, Probe probe, std::uint64_t hash, Outcome& outcome) {
    Mustplay mustplay;
    if (probe.cut_logit < kLogUnit / 2) mustplay.find(node, probe.beta, ice_, context_.solo);
    outcome.value = mustplay.upper;
    // A slide into an area that is the mover's alone commits a penguin and does nothing else: a pass is no worse.
    Children children(node, probe.game == kWePass ? node.contested() : node.free(), mustplay.harmless);
    Candidates open;
    if (static_cutoff(children, probe, outcome) || transposition_cutoff(children, probe, outcome, open) ||
        search_moves(children, probe, hash, outcome, open)) {
        return;
    }
    if (probe.game == kWePass && !mustplay.any()) {
        const RootWatch only_the_pass(context_, 0);
        outcome.value = std::max(outcome.value, -search(node.passed(), probe.after(0)));
    }
}

// Looks for a slide that succeeds with no search.
FISHCORE_INLINE bool TwoPlayerSearch::static_cutoff(Children& children, Probe probe, Outcome& outcome) {
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_reach(at);
        if (probe.cut_logit < -2 * kLogUnit) continue;
        for (Bitboard lanes = within_reach_of(children, at, probe.beta, ice_); lanes != 0;) {
            const int i = at + pop_lsb(lanes);
            const Value low = bound_of(children, i, probe.beta, ice_, context_.solo).value;
            if (low >= probe.beta) return outcome.takes(low, probe.beta, children, i);
        }
    }
    return false;
}

// Many children have been met before, by the same slides in another order. Lists those that still need a search.
FISHCORE_INLINE bool TwoPlayerSearch::transposition_cutoff(Children& children, Probe probe, Outcome& outcome,
                                                           Candidates& open) {
    const Value beta = probe.beta;
    const auto key_at = [&children](int i) { return key_of(children.node(i).within(children.live[i])); };
    std::array<std::uint64_t, kMaxMoves> hashes;
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_live(at);
        for (int i = at; i < std::min(at + kLanes, children.size); ++i) table_.prefetch(hashes[i] = key_at(i).hash());
    }
    for (int i = 0; i < children.size; ++i) {
        open.places[open.size++] = i;
        if (probe.game == kReal || children.live[i] == 0) continue;
        const Entry known = table_.find(key_at(i), hashes[i]);
        if (known.work == 0) continue;
        Relaxation next = flipped(probe.game);
        const Value gain = children.gain(i, ice_) - cash_in(children.node(i), children.live[i], next);
        if (gain - known.high >= beta && known.high_version >= next)
            return outcome.takes(gain - known.high, beta, children, i);
        if (gain - known.low < beta && known.low_version <= next) {
            outcome.value = std::max(outcome.value, gain - known.low);
            --open.size;
        }
    }
    return false;
}

FISHCORE_INLINE bool TwoPlayerSearch::search_moves(const Children& children, Probe probe, std::uint64_t hash,
                                                   Outcome& outcome, Candidates& open) {
    RootWatch watch(context_, open.size);
    const auto succeeds = [&](int i, int cut_logit) {
        const Value gain = children.gain(i, ice_);
        const Probe next = Probe{probe.game, probe.beta, cut_logit}.after(gain);
        if (outcome.takes(gain - test_live(children.node(i), children.live[i], next), probe.beta, children, i))
            return true;
        watch.note_failure();
        return false;
    };
    const Move killer = killer_;
    // The slide that succeeded here before usually does again, which saves ordering the others.
    int* known = outcome.move ? std::ranges::find_if(open, [&](int i) { return children.follows(i, outcome.move); })
                              : open.end();
    const bool eldest = known == open.end();
    if (!eldest) {
        if (succeeds(*known, probe.cut_logit)) return true;
        std::shift_left(known, open.end(), 1);
        --open.size;
    }
    MovePicker picker(children, open, probe, killer, context_.solo, context_.large);
    // Its passes count as no nodes, or a search in short turns might never get further down than the last time. So the
    // next node has to look at the clock.
    if (picker.asked_graph) context_.thread.counter.flush();
    BusyTable* busy = count(children.parent.contested()) >= kSharedFrom ? context_.thread.busy : nullptr;
    int penalty = eldest ? 0 : kLogUnit;  // once one slide has failed, the others are less likely to succeed
    const bool waits_for_first = eldest && probe.cut_logit > -kLogUnit;  // not where every slide is expected to fail
    visit_moves(busy, hash, picker.moves, waits_for_first,
                [&](int i) { return succeeds(i, picker.cut_logits[i] - std::exchange(penalty, kLogUnit)); });
    return outcome.value >= probe.beta;
}

}  // namespace fishcore
