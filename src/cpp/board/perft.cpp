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
        std::uint64_t total = 0;
        for (const Move move : state.moves(ice_)) {
            const State next = state.played(move, ice_);
            total += depth == 2 ? choices(next) : sequences(next, depth - 1);
        }
        return total;
    }

  private:
    FISHCORE_INLINE int choices(State state) const {
        if (!state.skip_stuck(ice_)) return 0;
        if (state.placing()) return count(state.free & ice_.ones);
        int total = 0;
        for (Cells penguins = state.penguins[state.turn]; penguins != 0;) {
            total += count(slides(take_first(penguins), state.free));
        }
        return total;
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
