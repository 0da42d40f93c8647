#include "board/perft.h"

namespace fishcore {
namespace {

class Counter {
  public:
    Counter(const Ice& ice, const std::function<void()>& poll) : ice_(ice), poll_(poll) {}

    std::uint64_t sequences(State state, int depth) {
        if (depth == 1) return choices(state);
        if (!state.skip_stuck(ice_)) return 0;
        if (++visits_ % 16384 == 0) poll_();
        if (depth == 2 && !state.placing()) return two_slides(state);
        std::uint64_t total = 0;
        for (const Move move : state.moves(ice_)) total += sequences(state.played(move, ice_), depth - 1);
        return total;
    }

  private:
    // A slide changes the next player's choices only if it lands on one of them.
    std::uint64_t two_slides(const State& state) const {
        const Bitboard next = state.penguins[state.after(state.turn)];
        const Bitboard in_the_way = all_slides(next, state.free);
        const int undisturbed = slide_count(next, state.free);
        std::uint64_t total = 0;
        for (Bitboard penguins = state.penguins[state.turn]; penguins != 0;) {
            const int from = pop_lsb(penguins);
            Bitboard targets = slides(from, state.free);
            if (undisturbed != 0) {
                total += count(targets & ~in_the_way) * undisturbed;
                targets &= in_the_way;
            }
            while (targets != 0) {
                const int to = pop_lsb(targets);
                const int replies = slide_count(next, state.free ^ bit(to));
                total += replies != 0 ? replies : choices(state.played(Move::of(from, to), ice_));
            }
        }
        return total;
    }

    static FISHCORE_INLINE int slide_count(Bitboard penguins, Bitboard free) {
        int total = 0;
        while (penguins != 0) total += count(slides(pop_lsb(penguins), free));
        return total;
    }

    int choices(State state) const {
        if (!state.skip_stuck(ice_)) return 0;
        if (state.placing()) return count(state.free & ice_.ones);
        return slide_count(state.penguins[state.turn], state.free);
    }

    const Ice& ice_;
    const std::function<void()>& poll_;
    unsigned visits_ = 0;
};

}  // namespace

std::uint64_t perft(const State& state, const Ice& ice, int depth, const std::function<void()>& poll) {
    if (depth == 0) return 1;
    if (depth > count(state.free)) return 0;  // every move uses up a floe
    return Counter(ice, poll).sequences(state, depth);
}

}  // namespace fishcore
