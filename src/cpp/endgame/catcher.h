// The most that one player's penguins can take from floes where nobody disturbs them.
#pragma once

#include <vector>

#include "board/state.h"
#include "endgame/budget.h"
#include "endgame/sketch.h"
#include "endgame/table.h"

namespace fishcore {

using CatchTable = Table<2>;

class Catcher {
  public:
    // Catchers with different `dice` restart in different orders, so that threads do not repeat each other.
    Catcher(const Ice& ice, CatchTable& table, Meter& meter, std::uint64_t dice = 0)
        : ice_(ice), table_(table), meter_(meter), dice_(dice << 32) {}

    // The best catch if it is at least `needed`; otherwise some upper bound below `needed`.
    Value best(Cells free, Cells penguins, Value needed = 0) {
        if ((around(penguins) & free) == 0) return 0;
        return look_up(free, penguins, needed);
    }

    // The best catch if it can be found quickly, otherwise a guess.
    Value estimate(Cells free, Cells penguins);

    // Slides that take the best catch and leave no slide to make.
    std::vector<Move> route(Cells free, Cells penguins);

    // If this is below `target`, it is a ceiling on the best catch. See sketch.h.
    Value test_with_hub(Region region, Cells hub, Value target);

  private:
    struct OutOfPatience {};

    Value look_up(Cells free, Cells penguins, Value needed);
    Value best_with_restarts(Region region, Value needed, Nodes give_up_at = kEndlessNodes);
    Value best_in(Region region, Value needed);
    Value test(Cells free, Cells penguins, Value target);
    Value test_in(Region region, Value target);
    Value ceiling_of(const Sketch& sketch);
    Value every_route(Cells free, Cells penguins, Value all) const;
    int rank(Move move, Cells floes) const;
    Move slide_that_keeps(Value best, Region region);
    void tick() {
        meter_.tick();
        if (meter_.nodes() > restart_at_) throw OutOfPatience{};
    }

    // In sketch.cpp.
    Value test_sketch(Sketch sketch, Value target);
    Value test_at_hub(const Sketch& sketch, Value target);
    Value try_corner(const Sketch& sketch, Value target);
    Value try_landings(const Sketch& sketch, Cells from, Cells targets, Value target);

    const Ice& ice_;
    CatchTable& table_;
    Meter& meter_;
    std::uint64_t dice_;
    Nodes restart_at_ = kEndlessNodes;
    std::uint64_t shuffle_ = 0;  // nonzero after a restart
    Cells hub_ = 0;              // likewise
};

}  // namespace fishcore
