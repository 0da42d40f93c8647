#include "search/duel.h"

#include <utility>

#include "search/evaluation.h"
#include "search/floors.h"
#include "search/split.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 11;  // contested floes from which threads divide the moves between them
constexpr int kSplitFrom = 4;    // contested floes
constexpr int kLinkedFrom = 10;  // free floes from which a penguin may give up one side for the sake of a split
constexpr int kAskedFrom = 20;   // free floes from which the evaluation is asked whether a split can succeed
constexpr Value kBenefitOfDoubt = kFish * 3 / 8;

}  // namespace

Value Duel::test(const State& state, Favour favour, Value beta) {
    const Game game = favour == Favour::kNobody ? kReal : favour == Favour::kUs ? kWeAreFavoured : kTheyAreFavoured;
    return test(Front::of(state), {game, beta, 0});
}

Move Duel::hint(const State& state, Favour favour) {
    const Front front = Front::of(state);
    if (front.contested() == 0) return kNoMove;
    const Key<2> key = key_of(favour == Favour::kNobody ? front.part(front.free(), 0) : front.within(front.live()));
    return table_.find(key, key.hash()).move;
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

Value Duel::test_live(const Front& front, Cells live, Question question) {
    if (front.contested() == 0) {
        const Value lost = worker_.catcher.best(front.theirs, front.rival);
        return worker_.catcher.best(front.ours, front.mover, question.beta + lost) - lost;
    }
    if (question.game == kReal) return search(front.part(front.free(), 0), question);
    const Value cash = cash_in(front, live, question.game);
    question.beta -= cash;
    return cash + search(front.within(live), question);
}

Value Duel::search(const Front& front, Question question) {
    const auto [game, beta, hope] = question;
    const Key<2> key = key_of(front);
    const std::uint64_t hash = key.hash();
    Finding known = table_.find(key, hash);
    if (known.low >= beta && known.low_game <= game) return known.low;
    if (known.high < beta && known.high_game >= game) return known.high;
    if (const Value floor = floor_after_moving(front, 1 - beta, ice_, worker_.catcher).value; floor > -beta)
        return -floor;

    const Nodes began = worker_.meter.nodes();
    worker_.meter.tick();
    if (game == kReal) {
        if (const Value low = test(front, {kTheyAreFavoured, beta, hope}); low >= beta) return low;
        if (const Value high = test(front, {kWeAreFavoured, beta, hope}); high < beta) return high;
    }
    const Outcome outcome = decide(front, question, hash, known.move);
    const bool yes = outcome.value >= beta;
    (yes ? known.low : known.high) = outcome.value;
    (yes ? known.low_game : known.high_game) = outcome.game;
    known.move = outcome.move;
    known.effort = std::max(known.effort, effort_of(worker_.meter.nodes() - began));
    table_.store(key, hash, known, worker_.meter);
    return outcome.value;
}

// The side that is expected to win the argument first tries it in pieces.
FISHCORE_INLINE Duel::Outcome Duel::decide(const Front& front, Question question, std::uint64_t hash, Move known) {
    const auto [game, beta, hope] = question;
    if (game != kReal && hope > 0) {
        if (const Value low = floor_apart(front, beta, hope, true); low >= beta) return {low, known, kTheyPass};
    } else if (game != kReal && hope < 0) {
        if (const Value high = -floor_apart(front.passed(), 1 - beta, -hope, false); high < beta)
            return {high, known, kWePass};
    }
    Outcome outcome{-kInfinite, known, game};
    try_slides(front, question, hash, outcome);
    if (outcome.value >= beta) recent_ = outcome.move;
    return outcome;
}

// The mover of `front` can answer wherever the rival plays, after starting in one part if it `moves_first`. Within each
// part that looks like a game in which the rival may pass, so the sum of those games is a lower bound.
Value Duel::floor_apart(const Front& front, Value beta, int hope, bool moves_first) {
    if (count(front.contested()) < kSplitFrom) return -kInfinite;
    const Split split = Split::best_of(front, count(front.free()) >= kLinkedFrom);
    if (split.aside == 0) return -kInfinite;
    // `joining` is the link if it goes aside, and otherwise empty.
    const auto sum_with = [&](Cells joining) {
        const Value lost = ceiling_aside(front.part(split.aside, split.link ^ joining).passed());
        const Front rest = front.part(front.free() ^ split.aside, joining);
        if (count(rest.free()) >= kAskedFrom) {
            State state{.free = rest.free(), .penguins = {rest.mover, rest.rival}};
            state.turn = moves_first ? 0 : 1;
            if (expected_margin(state, 0, worker_) + kBenefitOfDoubt - lost < beta) return -kInfinite;
        }
        const Question question{kTheyPass, beta + lost, hope};
        return (moves_first ? test(rest, question) : -test(rest.passed(), question.after(0))) - lost;
    };
    const Value low = sum_with(0);
    return low >= beta || split.link == 0 ? low : sum_with(split.link);
}

// The most that the mover can get from a small game with the right to pass.
Value Duel::ceiling_aside(const Front& aside) {
    const Cells live = aside.live();
    Game game = kWePass;
    const Value cash = cash_in(aside, live, game);
    if (live == 0) return cash;
    const Front front = aside.within(live);
    const Key<2> key = key_of(front);
    const Finding known = table_.find(key, key.hash());
    Value low = std::max(-ice_.worth(front.theirs), known.low);
    Value high = std::min(ice_.worth(front.ours), known.high_game == kWePass ? known.high : kInfinite);
    for (Value guess = 0; low < high;) {
        const Value beta = std::clamp(guess, low + 1, high);
        guess = search(front, {kWePass, beta, 0});
        (guess >= beta ? low : high) = guess;
    }
    return cash + high;
}

void Duel::try_slides(const Front& front, Question question, std::uint64_t hash, Outcome& outcome) {
    Threats threats;
    if (question.hope < kOneStep / 2) threats.find(front, question.beta, ice_, worker_.catcher);
    outcome.value = threats.ceiling;
    // A slide into an area that is the mover's alone commits a penguin and does nothing else: a pass is no worse.
    Children children(front, question.game == kWePass ? front.contested() : front.free(), threats.harmless);
    Candidates open;
    if (has_plain_success(children, question, outcome) || has_known_success(children, question, outcome, open) ||
        has_searched_success(children, question, hash, outcome, open)) {
        return;
    }
    if (question.game == kWePass && !threats.any())
        outcome.value = std::max(outcome.value, -search(front.passed(), question.after(0)));
}

// Looks for a slide that succeeds with no search.
FISHCORE_INLINE bool Duel::has_plain_success(Children& children, Question question, Outcome& outcome) {
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_reach(at);
        if (question.hope < -2 * kOneStep) continue;
        for (int i = at; i < std::min(at + kLanes, children.size); ++i) {
            const Value low = floor_of(children, i, question.beta, ice_, worker_.catcher).value;
            if (low >= question.beta) return outcome.takes(low, question.beta, children, i);
        }
    }
    return false;
}

// Many children have been met before, by the same slides in another order. Lists those that still need a search.
FISHCORE_INLINE bool Duel::has_known_success(Children& children, Question question, Outcome& outcome,
                                             Candidates& open) {
    const Value beta = question.beta;
    const auto key_at = [&children](int i) { return key_of(children.front(i).within(children.live[i])); };
    std::array<std::uint64_t, kMaxMoves> hashes;
    for (int at = 0; at < children.size; at += kLanes) {
        children.find_live(at);
        for (int i = at; i < std::min(at + kLanes, children.size); ++i) table_.prefetch(hashes[i] = key_at(i).hash());
    }
    for (int i = 0; i < children.size; ++i) {
        open.places[open.size++] = i;
        if (question.game == kReal || children.live[i] == 0) continue;
        const Finding known = table_.find(key_at(i), hashes[i]);
        if (known.effort == 0) continue;
        Game next = flipped(question.game);
        const Value gain = children.gain(i, ice_) - cash_in(children.front(i), children.live[i], next);
        if (gain - known.high >= beta && known.high_game >= next)
            return outcome.takes(gain - known.high, beta, children, i);
        if (gain - known.low < beta && known.low_game <= next) {
            outcome.value = std::max(outcome.value, gain - known.low);
            --open.size;
        }
    }
    return false;
}

FISHCORE_INLINE bool Duel::has_searched_success(const Children& children, Question question, std::uint64_t hash,
                                                Outcome& outcome, Candidates& open) {
    const auto succeeds = [&](int i, int hope) {
        const Value gain = children.gain(i, ice_);
        const Question next = Question{question.game, question.beta, hope}.after(gain);
        return outcome.takes(gain - test_live(children.front(i), children.live[i], next), question.beta, children, i);
    };
    const Move recent = recent_;
    // The slide that succeeded here before usually does again, which saves ordering the others.
    int* known = outcome.move ? std::ranges::find_if(open, [&](int i) { return children.follows(i, outcome.move); })
                              : open.end();
    const bool eldest = known == open.end();
    if (!eldest) {
        if (succeeds(*known, question.hope)) return true;
        std::shift_left(known, open.end(), 1);
        --open.size;
    }
    if (worker_.onlooker) worker_.onlooker(children.parent, question);
    Ordering ordering(children, open, question, recent, worker_);
    Claims* claims = count(children.parent.contested()) >= kSharedFrom ? worker_.claims : nullptr;
    int doubt = eldest ? 0 : kOneStep;  // once one slide has failed, the others are less likely to succeed
    visit_moves(claims, hash, ordering.ranking, eldest,
                [&](int i) { return succeeds(i, ordering.hopes[i] - std::exchange(doubt, kOneStep)); });
    return outcome.value >= question.beta;
}

}  // namespace fishcore
