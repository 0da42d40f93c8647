// Join two floes when one slide leads from one to the other. Later slides are all among these, so every route is a
// path in this graph. If removing one floe cuts a pocket off, a penguin can get in only by landing on that floe, which
// then sinks: one penguin enters, and it never comes back. So each penguin adds at most one chain of pockets to the
// floes that lie in no pocket. Cuts between merely neighbouring floes would be wrong, as slides pass over them.
#include "endgame/ceiling.h"

#include <algorithm>
#include <functional>

namespace fishcore {
namespace {

class Pockets {
  public:
    Pockets(Region region, const Ice& ice) : region_(region), ice_(ice), unseen_(region.floes | region.penguins) {
        for (Cells penguins = region.penguins; penguins != 0;) {
            const int penguin = take_first(penguins);
            targets_[penguins_] = slides(penguin, region.floes);
            cells_[penguins_++] = only(penguin);
        }
    }

    Value ceiling() {
        Value total = 0;
        while (const Cells waiting = unseen_ & region_.penguins) total += visit(first(waiting), 0).open;
        const int entered = std::min(penguins_, size_);
        std::partial_sort(chains_.begin(), chains_.begin() + entered, chains_.begin() + size_, std::greater());
        for (int i = 0; i < entered; ++i) total += chains_[i];
        return total;
    }

  private:
    struct Branch {
        Cells links;  // all that the branch is joined to, and any penguin in it
        Value open;   // the worth of its floes that lie in no pocket found so far
    };

    // A depth-first walk: a branch with no link to a floe above `cell`, nor to a penguin, is a pocket behind `cell`.
    Branch visit(int cell, Cells above) {
        unseen_ ^= only(cell);
        Cells joined = slides(cell, region_.floes);
        for (int i = 0; i < penguins_; ++i) joined |= (targets_[i] & only(cell)) != 0 ? cells_[i] : 0;
        const bool penguin = (region_.penguins & only(cell)) != 0;
        Branch here = penguin ? Branch{joined | only(cell), 0} : Branch{joined, ice_.worth_at(cell)};
        const Cells ways_out = above | (region_.penguins & ~only(cell));
        Value best_chain = 0;
        while (const Cells next = joined & unseen_) {
            const int mark = size_;
            const Branch branch = visit(first(next), above | only(cell));
            if ((branch.links & ways_out) != 0) {
                here.links |= branch.links;
                here.open += branch.open;
                continue;
            }
            Value deeper = 0;
            for (; size_ > mark; --size_) deeper = std::max(deeper, chains_[size_ - 1]);
            best_chain = std::max(best_chain, branch.open + deeper);
        }
        if (best_chain != 0) chains_[size_++] = best_chain;
        return here;
    }

    Region region_;
    const Ice& ice_;
    Cells unseen_;
    std::array<Cells, kMaxPenguins> cells_{};
    std::array<Cells, kMaxPenguins> targets_{};
    int penguins_ = 0;
    std::array<Value, kCells> chains_;  // the best chain of pockets behind each floe that has any
    int size_ = 0;
};

}  // namespace

Value catch_ceiling(Region region, const Ice& ice) { return Pockets(region, ice).ceiling(); }

}  // namespace fishcore
